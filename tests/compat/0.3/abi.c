// What release 0.3 added to the C ABI. This stops compiling if a function or a field changes.

#include <flipbook/flipbook.h>

#define HOLDS(name, condition) typedef char holds_##name[(condition) ? 1 : -1];
// The field comes straight after the struct's last one in 0.2.
#define ADDED(type, field, before)                                                                                     \
    HOLDS(type##_##field, offsetof(flipbook_##type, field) == offsetof(flipbook_##type, before) + sizeof(const char*))

ADDED(sheet_options, root, description)
ADDED(font_options, root, characters)

flipbook_status (*const set_log_callback)(void (*)(const char*, void*), void*) = flipbook_set_log_callback;

int main(void) {
    return set_log_callback(NULL, NULL) != FLIPBOOK_OK;
}
