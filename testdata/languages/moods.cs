// Does what its input says: answers from a thread, crashes, fills the memory or recurses.
using System;
using System.Linq;
using System.Numerics;
using System.Threading;

class Moods
{
    static int Recurse(int depth) => depth > 1 << 25 ? 0 : Recurse(depth + 1) + 1;

    static void Main()
    {
        string mood = Console.ReadLine();
        if (mood == "right" && BigInteger.One > 0)
            new Thread(() => Console.WriteLine(mood)).Start();
        else if (mood == "crash")
            throw new Exception(mood);
        else if (mood == "fill")
            Enumerable.Range(0, 512).Select(_ => new string('x', 1 << 19)).ToList();
        else
            Recurse(0);
    }
}
