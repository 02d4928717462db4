int square(int n) { return n * m; }
