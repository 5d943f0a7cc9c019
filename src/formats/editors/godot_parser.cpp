#include "formats/io/value.hpp"

#include "formats/io/text.hpp"

namespace flipbook::detail {
namespace {

class GodotParser {
public:
    GodotParser(Load& load, const Path& file, std::string_view text) : file_(file), text_(text), tree_(load, file) {}

    Json parse() {
        tree_.open(Json::Kind::array);
        while (skip_blanks()) {
            read_section();
        }
        return tree_.take();
    }

private:
    [[noreturn]] void refuse(const char* wanted) const {
        const std::string_view before = text_.substr(0, at_);
        broken(file_, "not a valid Godot resource at line ", std::count(before.begin(), before.end(), '\n') + 1, ": ",
               at_ < text_.size() ? "expected " : "it is cut short before ", wanted);
    }

    /// Comments too. False at the end.
    bool skip_blanks() {
        while ((at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size())) < text_.size() &&
               text_[at_] == ';') {
            at_ = text_.find('\n', at_);
        }
        return at_ < text_.size();
    }

    bool comes_next(char mark) { return skip_blanks() && text_[at_] == mark; }

    bool take(char mark) {
        const bool found = comes_next(mark);
        at_ += found ? 1 : 0;
        return found;
    }

    void expect(char mark, const char* name) {
        if (!take(mark)) {
            refuse(name);
        }
    }

    std::string_view take_until(std::string_view marks) {
        const std::size_t start = at_;
        at_ = std::min(text_.find_first_of(marks, at_), text_.size());
        return text_.substr(start, at_ - start);
    }

    std::string_view take_word() {
        skip_blanks();
        const std::string_view word = take_until(" \t\r\n=,:;\"()[]{}");
        if (word.empty()) {
            refuse("a name or a value");
        }
        return word;
    }

    /// Godot writes letters outside ASCII as they are, and escapes little but quotes and backslashes.
    std::string take_string() {
        expect('"', "a string");
        std::string string(take_until("\"\\"));
        while (at_ + 1 < text_.size() && text_[at_] == '\\') {
            const char escaped = text_[at_ + 1];
            at_ += 2;
            string += escaped == 'n' ? '\n' : escaped == 't' ? '\t' : escaped;
            string += take_until("\"\\");
        }
        expect('"', "the end of a string");
        return string;
    }

    /// A StringName or a NodePath has a sign before its quote.
    bool take_start_of_string() {
        if (skip_blanks() && std::string_view("&^@").find(text_[at_]) != std::string_view::npos &&
            text_.substr(at_ + 1).starts_with('"')) {
            ++at_;
        }
        return comes_next('"');
    }

    void read_section() {
        expect('[', "a section");
        tree_.open(Json::Kind::object);
        tree_.key("tag");
        tree_.add_text(std::string(take_word()));
        tree_.key("head");
        tree_.open(Json::Kind::object);
        while (!take(']')) {
            read_property(std::string(take_word()));
        }
        tree_.close();
        tree_.key("body");
        tree_.open(Json::Kind::object);
        while (skip_blanks() && !comes_next('[')) {
            read_property(comes_next('"') ? take_string() : std::string(trimmed(take_until("=\n"))));
        }
        tree_.close();
        tree_.close();
    }

    void read_property(std::string name) {
        expect('=', "an equals sign");
        tree_.key(std::move(name));
        read_value();
    }

    void read_list(char end) {
        tree_.open(Json::Kind::array);
        while (!take(end)) {
            read_value();
            // Object(…) has colons among its arguments.
            if (!take(',') && !take(':') && !comes_next(end)) {
                refuse("a comma");
            }
        }
        tree_.close();
    }

    void read_dictionary() {
        tree_.open(Json::Kind::object);
        while (!take('}')) {
            std::string key;
            if (take_start_of_string()) {
                key = take_string();
            } else {
                read_value();
            }
            expect(':', "a colon");
            tree_.key(std::move(key));
            read_value();
            if (!take(',') && !comes_next('}')) {
                refuse("a comma");
            }
        }
        tree_.close();
    }

    void read_value() {
        if (take_start_of_string()) {
            tree_.add_text(take_string());
        } else if (take('[')) {
            read_list(']');
        } else if (take('{')) {
            read_dictionary();
        } else {
            read_word_or_constructor();
        }
    }

    void read_word_or_constructor() {
        const std::string_view word = take_word();
        if ((word == "Array" || word == "Dictionary") && take('[')) {
            take_until("]");
            expect(']', "the end of a type");
        }
        if (!take('(')) {
            tree_.add(word == "null" ? Json{} : Json{Json::Kind::string, 0, std::string(word)});
        } else if ((word.starts_with("Packed") || word.starts_with("Pool")) && !word.ends_with("StringArray")) {
            // A scene's maps and meshes are large, and of no use here.
            take_until(")");
            expect(')', "the end of an array");
            tree_.add({});
        } else {
            tree_.open(Json::Kind::object);
            tree_.key(std::string(word));
            read_list(')');
            tree_.close();
        }
    }

    const Path& file_;
    std::string_view text_;
    std::size_t at_ = 0;
    TreeBuilder tree_;
};

} // namespace

Json parse_godot(Load& load, const File& file) {
    const std::string text = text_of(load, file);
    return GodotParser(load, file.path, text).parse();
}

} // namespace flipbook::detail
