// hold_open FILE shared|locked: keeps a file open, as another program might, until its own input ends.

#include <cstdio>
#include <share.h>
#include <string_view>

int main(int count, char** words) {
    if (count != 3) {
        return 2;
    }
    std::FILE* file = _fsopen(words[1], "rb", std::string_view(words[2]) == "locked" ? _SH_DENYWR : _SH_DENYNO);
    if (file == nullptr) {
        return 1;
    }
    std::puts("holding");
    std::fflush(stdout);
    std::getchar();
    return std::fclose(file);
}
