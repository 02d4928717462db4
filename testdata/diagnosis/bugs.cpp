// One bug for each input. The tests find a bug's line by its comment.
#include <cstdio>
#include <cstring>
#include <vector>

int main()
{
    char bug[32];
    int four;
    if (std::scanf("%31s %d", bug, &four) != 2)
        return 1;
    std::vector<int> cards(4), none;
    cards.reserve(100);
    int seen = 0;
    if (!std::strcmp(bug, "index")) seen = cards[four]; // index
    if (!std::strcmp(bug, "at")) seen = cards.at(four); // at
    if (!std::strcmp(bug, "empty")) seen = none.front(); // empty
    std::printf("wrong %d\n", seen);
}
