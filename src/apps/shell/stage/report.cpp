#include "apps/shell/stage/report.hpp"

#include "apps/shell/json.hpp"

namespace flipbook::app {

std::string to_json(const Report& report) {
    Json json = Json::object();
    for (const auto& [key, value] : report) {
        const auto* text = std::get_if<std::string>(&value);
        const auto* number = std::get_if<double>(&value);
        json[key] = text != nullptr ? Json(*text) : number != nullptr ? json_number(*number) : Json();
    }
    return report_text(json);
}

} // namespace flipbook::app
