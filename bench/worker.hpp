#pragma once

#include "workload.hpp"

#include <chrono>
#include <iostream>

namespace flipbook::bench {

/// One way to draw a workload, in a process of its own.
class Contender {
public:
    virtual ~Contender() = default;
    /// Takes over the new positions. Not timed.
    virtual void moved() {}
    /// Clears, builds, draws and waits until the pixels are there.
    virtual void draw(int tick) = 0;
    virtual Image picture() = 0;
    virtual std::string device() = 0;
    /// Pairs of a name and a number.
    virtual std::string facts() { return ""; }
};

/// Names the device, then answers a line for each of "time TICK", "picture TICK" and "facts 0".
inline void serve(Workload& workload, const std::string& path, Contender& contender) {
    std::cout << contender.device() << std::endl;
    std::string command;
    int tick = 0;
    while (std::cin >> command >> tick) {
        if (command == "facts") {
            std::cout << contender.facts() << std::endl;
            continue;
        }
        workload.move(tick);
        contender.moved();
        const auto start = std::chrono::steady_clock::now();
        contender.draw(tick);
        const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
        if (command == "picture") {
            const Image image = contender.picture();
            std::ofstream(path + ".rgba", std::ios::binary)
                .write(reinterpret_cast<const char*>(image.pixels.data()), std::ssize(image.pixels) * 4);
        }
        std::cout << taken.count() << std::endl;
    }
}

/// The whole of a peer's `main`, whose first argument is the workload.
template <class Peer> int run_peer(const char* path) {
    try {
        Workload workload;
        workload.load(path != nullptr ? path : "");
        Peer peer(workload);
        serve(workload, path != nullptr ? path : "", peer);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

} // namespace flipbook::bench
