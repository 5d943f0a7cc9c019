#pragma once

#include "app/stage/input.hpp"
#include "app/viewer/panels.hpp"

namespace flipbook::app {

/// The viewer's state and layout, apart from its window.
class Viewer {
public:
    Viewer(Loader loader, std::optional<Document> document);

    void handle(const Input& input);
    /// These two ask first if edits would be lost. A file that fails leaves the open one as it is.
    void drop(std::vector<Path> paths);
    void ask_to_quit();
    /// Says whether a file has changed.
    bool poll() { return open_ && open_->document.poll(); }
    void frame(Time elapsed);

    [[nodiscard]] bool moves() const { return open_ && open_->player.moves(); }
    [[nodiscard]] bool done() const { return done_; }
    [[nodiscard]] std::string title() const;

private:
    struct Open {
        Open(const Loader& loader, Document opened)
            : document(std::move(opened)), player(document.sheet()), pictures(loader, document.sheet()) {}
        Document document;
        Player player;
        Pictures pictures;
        int revision = 0;
    };

    [[nodiscard]] const std::string& error() const {
        return open_ && error_.empty() ? open_->document.error() : error_;
    }
    void leave(std::function<void()> then);
    void confirm_leaving();
    void catch_up();
    void lay_out();
    void show_middle();

    Loader loader_;
    std::unique_ptr<Open> open_;
    Look look_;
    std::string error_;
    std::function<void()> after_confirming_;
    bool done_ = false;
};

} // namespace flipbook::app
