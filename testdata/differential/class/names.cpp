// Its globals have the names of the calls that the streams make.
#include <iostream>

int read, write;

int main()
{
    std::ios::sync_with_stdio(false);
    std::cin >> read >> write;
    std::cout << read + write << '\n';
}
