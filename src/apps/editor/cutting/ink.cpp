#include "apps/editor/cutting/ink.hpp"

#include "apps/shell/text.hpp"

#include <bit>
#include <climits>
#include <cmath>
#include <map>
#include <numeric>

namespace flipbook::app {
namespace {

struct InkPiece {
    Rect box;
    std::int64_t ink = 0;
};

/// Pieces that can be joined. A group's first piece stands for it.
class Groups {
public:
    explicit Groups(std::vector<InkPiece> pieces = {}) : pieces_(std::move(pieces)), parents_(pieces_.size()) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    int add(InkPiece piece) {
        pieces_.push_back(piece);
        return parents_.emplace_back(static_cast<int>(parents_.size()));
    }
    void grow(int member, InkPiece by) {
        InkPiece& piece = pieces_[root(member)];
        piece = {rect_around(piece.box, by.box), piece.ink + by.ink};
    }
    void join(int a, int b) {
        const auto [kept, gone] = std::minmax({root(a), root(b)});
        if (kept != gone) {
            grow(kept, pieces_[gone]);
            parents_[gone] = kept;
            ++joins_;
        }
    }
    [[nodiscard]] std::size_t count() const { return pieces_.size() - joins_; }
    [[nodiscard]] std::vector<InkPiece> joined() const {
        std::vector<InkPiece> roots;
        for (int i = 0; i < std::ssize(pieces_); ++i) {
            if (parents_[i] == i) {
                roots.push_back(pieces_[i]);
            }
        }
        return roots;
    }

private:
    int root(int member) {
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }

    std::vector<InkPiece> pieces_;
    std::vector<int> parents_;
    std::size_t joins_ = 0;
};

/// Pixels that touch, at a corner too, are one piece.
std::vector<InkPiece> connected_pieces(const Image& image) {
    struct Run {
        int start;
        int end;
        int piece;
    };
    Groups groups;
    std::vector<Run> above;
    for (int y = 0; y < image.size.height; ++y) {
        std::vector<Run> runs;
        auto first_near = above.begin();
        for (int x = 0; x < image.size.width; ++x) {
            Run run{x, x, -1};
            while (x < image.size.width && image.at(x, y).a > 0) {
                run.end = ++x;
            }
            if (run.end == run.start) {
                continue;
            }
            first_near =
                std::find_if(first_near, above.end(), [&](const Run& other) { return other.end >= run.start; });
            const InkPiece piece{{run.start, y, run.end - run.start, 1}, run.end - run.start};
            const bool touches = first_near != above.end() && first_near->start <= run.end;
            run.piece = touches ? first_near->piece : groups.add({piece.box});
            groups.grow(run.piece, piece);
            for (auto other = first_near; other != above.end() && other->start <= run.end; ++other) {
                groups.join(run.piece, other->piece);
            }
            runs.push_back(run);
        }
        above = std::move(runs);
        if (groups.count() > most_pieces_of_ink) {
            fail(ErrorCode::over_limit, "the image has over ", most_pieces_of_ink,
                 " separate pieces of ink, which is the limit; is a background left to key out?");
        }
    }
    return groups.joined();
}

/// The blank pixels between two boxes; negative if they overlap.
int gap_between(Rect a, Rect b) {
    return std::max({a.x - right_of(b), b.x - right_of(a), a.y - bottom_of(b), b.y - bottom_of(a)});
}

/// Visits at least every pair whose gap is within the `reach` of one of them.
template <class Reach, class Visit>
void for_near_pairs(const std::vector<InkPiece>& pieces, bool tall, Reach reach, Visit visit) {
    const auto start = [&](int i) { return (tall ? pieces[i].box.y : pieces[i].box.x) - reach(pieces[i]); };
    std::vector<int> order(pieces.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](int a, int b) {
        return std::pair{start(a), a} < std::pair{start(b), b};
    });
    for (auto one = order.begin(); one != order.end(); ++one) {
        const InkPiece& piece = pieces[*one];
        const int end = (tall ? bottom_of(piece.box) : right_of(piece.box)) + reach(piece);
        for (auto other = one + 1; other != order.end() && start(*other) <= end; ++other) {
            visit(*one, *other, gap_between(piece.box, pieces[*other].box));
        }
    }
}

template <class Test>
std::vector<InkPiece> joined_where(const std::vector<InkPiece>& pieces, bool tall, int reach, Test belong) {
    Groups groups(pieces);
    for_near_pairs(
        pieces, tall, [&](const InkPiece& /*piece*/) { return reach; },
        [&](int a, int b, int gap) {
            if (gap <= reach && belong(pieces[a], pieces[b])) {
                groups.join(a, b);
            }
        });
    return groups.joined();
}

/// The piece that the median pixel of ink lies in.
InkPiece typical(std::vector<InkPiece> pieces) {
    std::stable_sort(pieces.begin(), pieces.end(), [](const InkPiece& a, const InkPiece& b) { return a.ink < b.ink; });
    std::int64_t left = 0;
    for (const InkPiece& piece : pieces) {
        left += piece.ink;
    }
    return *std::find_if(pieces.begin(), pieces.end(),
                         [&](const InkPiece& piece) { return (left -= 2 * piece.ink) <= 0; });
}

int reach_of(const InkPiece& piece) {
    return std::max(std::max(piece.box.width, piece.box.height) / 5, 1);
}

/// A sword or a spark joins the nearest figure that has several times its ink.
std::vector<InkPiece> with_small_pieces_joined(const std::vector<InkPiece>& pieces, bool tall) {
    // A title or a backdrop among the figures must not swallow them.
    std::vector<std::int64_t> inks(pieces.size());
    std::transform(pieces.begin(), pieces.end(), inks.begin(), [](const InkPiece& piece) { return piece.ink; });
    std::sort(inks.rbegin(), inks.rend());
    const std::int64_t figure = std::min(typical(pieces).ink, inks[inks.size() > 4 && inks[4] * 50 > inks[0] ? 2 : 0]);
    struct Neighbours {
        std::optional<int> nearest;
        int gap = INT_MAX / 2;
        int next_gap = INT_MAX / 2;
    };
    std::vector<Neighbours> all(pieces.size());
    for_near_pairs(pieces, tall, reach_of, [&](int a, int b, int gap) {
        const auto [lesser, greater] = pieces[a].ink < pieces[b].ink ? std::pair{a, b} : std::pair{b, a};
        if (gap <= reach_of(pieces[greater]) && pieces[greater].ink * 16 > figure) {
            Neighbours& found = all[lesser];
            found = gap < found.gap ? Neighbours{greater, gap, found.gap}
                                    : Neighbours{found.nearest, found.gap, std::min(gap, found.next_gap)};
        }
    });
    Groups groups(pieces);
    for (int i = 0; i < std::ssize(pieces); ++i) {
        // In a packed atlas, a small sprite is as near to one neighbour as to the next.
        const auto& [nearest, gap, next_gap] = all[i];
        if (nearest && pieces[i].ink * 4 <= std::min(pieces[*nearest].ink, figure) && next_gap > gap + 1) {
            groups.join(i, *nearest);
        }
    }
    // What is left of the small ones is debris, as at the end of an explosion.
    const auto are_debris = [&](const InkPiece& a, const InkPiece& b) { return std::max(a.ink, b.ink) * 16 <= figure; };
    return joined_where(groups.joined(), tall, reach_of(typical(pieces)), are_debris);
}

bool overlap_mostly(const InkPiece& a, const InkPiece& b) {
    return area(size_of(intersection(a.box, b.box))) * 2 > std::min(area(size_of(a.box)), area(size_of(b.box)));
}

std::int64_t ink_in(const Image& image, Rect rect) {
    std::int64_t ink = 0;
    for (int y = rect.y; y < bottom_of(rect) && rect.width > 0; ++y) {
        ink += std::count_if(&image.at(rect.x, y), &image.at(rect.x, y) + rect.width,
                             [](Color pixel) { return pixel.a > 0; });
    }
    return ink;
}

} // namespace

InkFrames frames_from_ink(const Image& image, std::optional<int> join_distance) {
    std::vector<InkPiece> pieces = connected_pieces(image);
    if (pieces.empty()) {
        fail(ErrorCode::invalid_argument, "the image is wholly transparent");
    }
    const bool tall = image.size.height > image.size.width;
    const auto always = [](const InkPiece& /*a*/, const InkPiece& /*b*/) { return true; };
    pieces = join_distance ? joined_where(pieces, tall, *join_distance, always)
                           : joined_where(with_small_pieces_joined(pieces, tall), tall, 0, overlap_mostly);
    std::vector<Rect> boxes(pieces.size());
    std::transform(pieces.begin(), pieces.end(), boxes.begin(), [](const InkPiece& piece) { return piece.box; });
    InkFrames found{{}, in_rows(boxes)};
    for (std::vector<int>& row : found.rows) {
        // Two figures that touch from row to row are one tall piece, which must not stretch the others.
        std::vector<int> heights;
        std::ranges::transform(row, std::back_inserter(heights), [&](int index) { return boxes[index].height; });
        std::ranges::sort(heights);
        const auto is_usual = [&](Rect box) { return 4 * box.height <= 7 * heights[(heights.size() - 1) / 2]; };
        Rect band{};
        for (const int index : row) {
            band = !is_usual(boxes[index]) ? band : is_empty(band) ? boxes[index] : rect_around(band, boxes[index]);
        }
        for (int& index : row) {
            const Rect box = boxes[index];
            const bool is_clear =
                is_usual(box) && ink_in(image, rect_between(box.x, band.y, right_of(box), box.y)) == 0 &&
                ink_in(image, rect_between(box.x, bottom_of(box), right_of(box), bottom_of(band))) == 0;
            index = static_cast<int>(found.rects.size());
            found.rects.push_back(is_clear ? Rect{box.x, band.y, box.width, band.height} : box);
        }
    }
    return found;
}

std::optional<Color> background_color(const Image& image) {
    std::map<std::uint32_t, int> counts;
    const auto [width, height] = image.size;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; x += y == 0 || y == height - 1 ? 1 : std::max(width - 1, 1)) {
            ++counts[std::bit_cast<std::uint32_t>(image.at(x, y))];
        }
    }
    const auto most = std::max_element(counts.begin(), counts.end(),
                                       [](const auto& a, const auto& b) { return a.second < b.second; });
    const auto color = std::bit_cast<Color>(most->first);
    return color.a == 255 && most->second >= width + height - 2 ? std::optional(color) : std::nullopt;
}

Split best_split(const Image& image, Rect rect) {
    rect = intersection(rect, whole(image.size));
    Split best{true, rect.x};
    double least = HUGE_VAL;
    for (const bool side_by_side : {true, false}) {
        const int start = side_by_side ? rect.x : rect.y;
        const int length = side_by_side ? rect.width : rect.height;
        for (int at = std::max(length / 5, 1); at < length - length / 5; ++at) {
            const Rect line =
                side_by_side ? Rect{start + at, rect.y, 1, rect.height} : Rect{rect.x, start + at, rect.width, 1};
            // Between lines with as much ink, the middle of the longer side wins.
            const double cost =
                static_cast<double>(ink_in(image, line) + 1) / static_cast<double>(area(size_of(line))) +
                std::abs(2.0 * at / length - 1) / 20;
            if (cost < least) {
                least = cost;
                best = {side_by_side, start + at};
            }
        }
    }
    return best;
}

} // namespace flipbook::app
