// Animator::save and restore. docs/animation.md describes the text.

#include "animation/pose.hpp"
#include "base/message.hpp"

#include <flipbook/animator.hpp>

#include <bit>
#include <iomanip>
#include <limits>
#include <sstream>

namespace flipbook {

using namespace detail;

namespace {

constexpr std::string_view saved_heading = "flipbook-animator";
constexpr int saved_version = 1;
/// Far enough for any game, and near enough that no sum overflows.
constexpr std::int64_t farthest_saved = farthest_position / 2;

/// Times are written from the moment of saving, and clips by name.
class StateWriter {
public:
    StateWriter(const Sheet& sheet, Time now) : sheet_(sheet), now_(now) {
        out_.imbue(std::locale::classic());
        out_ << saved_heading;
    }

    void number(std::int64_t value) { out_ << ' ' << value; }
    void real(double value) { number(std::bit_cast<std::int64_t>(value)); }
    void time(Time at) { number((at - now_).count()); }
    void clip(int index) { out_ << ' ' << std::quoted(sheet_.clips()[index].name); }
    void playback(const PlaybackState& state, Time at) {
        clip(state.clip);
        for (const int field :
             std::array<int, 5>{state.speed_thousandths, state.min_frame, state.max_frame, state.repeat, state.flags}) {
            number(field);
        }
        number(std::clamp(played(state, at), -farthest_saved, farthest_saved));
    }
    [[nodiscard]] std::string finish() const { return out_.str() + " end"; }

private:
    const Sheet& sheet_;
    Time now_;
    std::ostringstream out_;
};

class StateReader {
public:
    StateReader(const Sheet& sheet, std::string_view text, Time now)
        : sheet_(sheet), now_(now), in_(std::string(text)) {
        in_.imbue(std::locale::classic());
    }

    void require(bool condition) const {
        if (!condition) {
            fail(ErrorCode::broken_file, Access::data(sheet_).source, ": the saved animator is damaged, or cut short");
        }
    }
    void word(std::string_view wanted) {
        std::string found;
        require(in_ >> found && found == wanted);
    }
    template <class Number> Number number(Number low, Number high = std::numeric_limits<Number>::max()) {
        std::int64_t value = 0;
        require(in_ >> value && value >= low && value <= high);
        return static_cast<Number>(value);
    }
    double speed(double low) {
        const auto value = std::bit_cast<double>(number(std::numeric_limits<std::int64_t>::min()));
        require(value >= low && value <= 1e6);
        return value;
    }
    Time time() { return now_ + Time(number(-farthest_saved / 1000, farthest_saved / 1000)); }
    int clip() {
        std::string name;
        require(static_cast<bool>(in_ >> std::quoted(name)) && !in_.eof());
        return sheet_.clip_index(name);
    }
    PlaybackState playback(Time at) {
        PlaybackState state;
        const int index = clip();
        set_clip(state, index, Access::data(sheet_).clip_id(index));
        state.speed_thousandths = number(-1'000'000'000, 1'000'000'000);
        for (std::uint16_t* field : {&state.min_frame, &state.max_frame, &state.repeat}) {
            *field = number<std::uint16_t>(0);
        }
        state.flags = number<std::uint8_t>(0, PlaybackState{}.flags | 0xF);
        require((state.flags & PlaybackState::held) == 0);
        set_played(state, number(-farthest_saved, farthest_saved), at);
        return state;
    }

private:
    const Sheet& sheet_;
    Time now_;
    std::istringstream in_;
};

} // namespace

std::string Animator::save(Time now) const {
    StateWriter out(sheet_, now);
    out.number(saved_version);
    out.playback(Access::state(playback_), now);
    out.real(speed_);
    out.real(clip_speed_);
    out.time(queued_until_);
    out.number(last_poll_ ? 1 : 0);
    if (last_poll_) {
        out.time(*last_poll_);
    }
    out.number(then_ ? 1 : 0);
    if (then_) {
        out.clip(*then_);
    }
    // Events from before a change of sheet are saved as this one's, which is the only one that `restore` gets.
    std::vector<Events> unspent;
    for (Events events : std::span(queued_).subspan(first_unspent_)) {
        PlaybackState& state = std::get<PlaybackState&>(Access::progress(events));
        if (const std::optional<int> clip = clip_of(Access::data(sheet_), state)) {
            state.clip = static_cast<std::uint16_t>(*clip);
            unspent.push_back(std::move(events));
        }
    }
    out.number(std::ssize(unspent));
    for (const Events& events : unspent) {
        const auto [state, from, step, steps_left, stage] = Access::progress(events);
        out.time(from);
        out.playback(state, from);
        out.number(step);
        out.number(steps_left);
        out.number(static_cast<std::int64_t>(stage));
    }
    return out.finish();
}

Animator Animator::restore(const Sheet& sheet, std::string_view saved, Time now) {
    StateReader in(sheet, saved, now);
    in.word(saved_heading);
    if (const int version = in.number(1); version > saved_version) {
        fail(ErrorCode::unsupported, Access::data(sheet).source, ": the saved animator is of version ", version,
             ", and this flipbook reads up to ", saved_version);
    }
    Animator animator(sheet, 0, now);
    Access::state(animator.playback_) = in.playback(now);
    animator.speed_ = in.speed(0);
    animator.clip_speed_ = in.speed(-1e6);
    animator.queued_until_ = in.time();
    animator.last_poll_ = in.number(0, 1) != 0 ? std::optional(in.time()) : std::nullopt;
    animator.then_ = in.number(0, 1) != 0 ? std::optional(in.clip()) : std::nullopt;
    for (int left = in.number(0); left > 0; --left) {
        Events& events = animator.queued_.emplace_back();
        Access::give_sheet(events, sheet);
        auto [state, from, step, steps_left, stage] = Access::progress(events);
        from = in.time();
        state = in.playback(from);
        in.require(running_speed(state) != 0);
        step = in.number(-farthest_saved / 1000, farthest_saved / 1000);
        steps_left = in.number<std::int64_t>(0, farthest_saved / 1000);
        stage = static_cast<std::size_t>(in.number(0));
    }
    in.word("end");
    return animator;
}

} // namespace flipbook
