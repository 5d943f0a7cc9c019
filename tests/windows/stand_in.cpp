// Stands in for a program that run.cmd starts. It prints its arguments, and fails if one is the value of FAIL_ON.

#include <cstdio>
#include <cstdlib>
#include <string_view>

int main(int count, char** words) {
    const char* fatal = std::getenv("FAIL_ON");
    int status = 0;
    for (int i = 1; i < count; ++i) {
        std::printf("<%s>", words[i]);
        status = fatal != nullptr && std::string_view(fatal) == words[i] ? 7 : status;
    }
    std::puts("");
    return status;
}
