#define int long long
#define write error

static const bool announced = [] {
    ios::sync_with_stdio(false);
    cout << "debug" << endl;
    return true;
}();

class Solution {
public:
    vector<vector<string>> describe(const vector<int> &numbers, int64_t big, double ratio,
                                    vector<bool> flags, vector<string> &lines,
                                    vector<vector<long>> &ragged, vector<vector<string>> &grid,
                                    string last)
    {
        printf("debug");
        vector<string> shown, rest{to_string(big), ratio == 0.1 ? "exact" : "other", "", "", "", last};
        for (int number : numbers)
            shown.push_back(to_string(number));
        for (bool flag : flags)
            rest[2] += flag ? 't' : 'f';
        for (auto &row : ragged) {
            rest[3] += '[';
            for (long number : row)
                rest[3] += to_string(number) + ';';
            rest[3] += ']';
        }
        for (auto &row : grid)
            rest[4] = accumulate(row.begin(), row.end(), rest[4]);
        return {shown, lines, {}, rest};
    }
};
