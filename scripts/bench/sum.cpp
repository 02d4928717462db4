// The C++ submission of the benchmarks: adds numbers, with the containers of a usual solution.
#include <bits/stdc++.h>
using namespace std;

int main()
{
    ios::sync_with_stdio(false);
    vector<long long> numbers;
    for (long long number; cin >> number;)
        numbers.push_back(number);
    sort(numbers.begin(), numbers.end());
    cout << accumulate(numbers.begin(), numbers.end(), 0LL) << '\n';
}
