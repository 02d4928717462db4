// Fills a vector of as many MiB as the input says.
#include <cstdio>
#include <vector>

int main()
{
    unsigned long mib;
    if (std::scanf("%lu", &mib) != 1)
        return 1;
    std::vector<char> bytes(mib << 20, 'k');
    std::printf("o%c\n", bytes[mib]);
}
