// One bug for each input. The tests find a bug's line by its comment.
#include <iostream>
#include <string>

int main()
{
    std::ios::sync_with_stdio(false);
    std::string bug;
    int number;
    std::cin >> bug >> number;
    while (bug == "eof" && number != 0) { // eof
        std::cin >> number;
        number = 1;
    }
    std::cout << "ri";
    std::cout << "te" << '\n'; // print
}
