#include "formats/io/value.hpp"

#include "formats/io/text.hpp"

#include <yaml.h>

namespace flipbook::detail {
namespace {

class YamlEvents {
public:
    YamlEvents(const Path& file, std::string_view text) : file_(file) {
        if (yaml_parser_initialize(&parser_) == 0) {
            throw std::bad_alloc();
        }
        yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()), text.size());
    }
    YamlEvents(const YamlEvents&) = delete;
    YamlEvents& operator=(const YamlEvents&) = delete;
    ~YamlEvents() {
        yaml_event_delete(&event_);
        yaml_parser_delete(&parser_);
    }

    const yaml_event_t& next() {
        yaml_event_delete(&event_);
        if (yaml_parser_parse(&parser_, &event_) != 0) {
            return event_;
        }
        if (parser_.error == YAML_MEMORY_ERROR) {
            throw std::bad_alloc();
        }
        if (parser_.error == YAML_READER_ERROR) {
            not_utf8(file_, "the text");
        }
        broken(file_, "not valid YAML at line ", parser_.problem_mark.line + 1, ": ",
               parser_.problem != nullptr ? parser_.problem : "bad data");
    }

private:
    const Path& file_;
    yaml_parser_t parser_{};
    yaml_event_t event_{};
};

} // namespace

Json parse_yaml(Load& load, const File& file) {
    load.count_text(file.path, std::ssize(file.bytes));
    YamlEvents events(file.path, file.chars());
    TreeBuilder tree(load, file.path);
    for (bool has_key = false;;) {
        const yaml_event_t& event = events.next();
        const bool is_key = tree.in_object() && !std::exchange(has_key, false);
        switch (event.type) {
        case YAML_SCALAR_EVENT:
            if (std::string scalar(reinterpret_cast<const char*>(event.data.scalar.value), event.data.scalar.length);
                is_key) {
                tree.key(std::move(scalar));
                has_key = true;
            } else {
                tree.add(scalar.empty() ? Json{} : Json{Json::Kind::string, 0, std::move(scalar)});
            }
            break;
        case YAML_ALIAS_EVENT:
            broken(file.path, "line ", event.start_mark.line + 1, ": YAML's aliases are not read");
        case YAML_SEQUENCE_START_EVENT:
        case YAML_MAPPING_START_EVENT:
            tree.open(event.type == YAML_MAPPING_START_EVENT ? Json::Kind::object : Json::Kind::array);
            break;
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT:
            tree.close();
            break;
        case YAML_STREAM_START_EVENT:
        case YAML_DOCUMENT_START_EVENT:
            break;
        default:
            return tree.take();
        }
    }
}

} // namespace flipbook::detail
