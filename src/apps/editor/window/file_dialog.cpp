#include "apps/editor/window/file_dialog.hpp"

#include <clocale>

#ifdef FLIPBOOK_FILE_DIALOG
#include <FL/Fl.H>
#include <FL/Fl_Native_File_Chooser.H>
#endif

namespace flipbook::app {

#ifdef FLIPBOOK_FILE_DIALOG
bool has_file_dialog() {
    return true;
}

std::vector<Path> choose_files(FileChoice choice, const char* title, const Path& start) {
    using Chooser = Fl_Native_File_Chooser;
    // The GTK dialog sets the locale, which would change how numbers are read.
    const std::string locale = std::setlocale(LC_ALL, nullptr);
    Chooser chooser(choice == FileChoice::files    ? Chooser::BROWSE_MULTI_FILE
                    : choice == FileChoice::folder ? Chooser::BROWSE_SAVE_DIRECTORY
                                                   : Chooser::BROWSE_SAVE_FILE);
    chooser.title(title);
    chooser.options(Chooser::NEW_FOLDER | (choice == FileChoice::new_file ? Chooser::SAVEAS_CONFIRM : 0));
    chooser.directory(utf8(start.parent_path()).c_str());
    if (choice == FileChoice::new_file) {
        chooser.preset_file(utf8(start.filename()).c_str());
    }
    std::vector<Path> chosen;
    for (int i = 0, count = chooser.show() == 0 ? std::max(chooser.count(), 1) : 0; i < count; ++i) {
        chosen.push_back(path_from(chooser.filename(i)));
    }
    // Its window goes only once its events have been handled.
    Fl::check();
    std::setlocale(LC_ALL, locale.c_str());
    return chosen;
}
#else
bool has_file_dialog() {
    return false;
}

std::vector<Path> choose_files(FileChoice /*choice*/, const char* /*title*/, const Path& /*start*/) {
    return {};
}
#endif

} // namespace flipbook::app
