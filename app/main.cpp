#include <iostream>

int main() {
    std::cout << "impetus " << IMPETUS_VERSION << '\n';
}
