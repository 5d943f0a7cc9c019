#pragma once

#include "gl/cost_meter.hpp"
#include "gl/instances.hpp"
#include "gl/pages.hpp"
#include "gl/programs.hpp"

namespace flipbook {

struct Renderer::State {
    /// Construct it inside a `BindingGuard`.
    State(const detail::Device& device, const RendererOptions& wanted);

    [[nodiscard]] detail::Variant variant_for(const detail::Job& job) const;
    void submit(const detail::Job& job, DrawStats& stats);

    detail::Device gl;
    RendererOptions options;
    /// Whether to take the paths that suit llvmpipe.
    bool for_llvmpipe;
    detail::Catalog catalog;
    detail::Pages pages;
    detail::Programs programs;
    detail::Instances instances;
    detail::CostMeter meter;
    detail::Batcher batcher;
};

} // namespace flipbook
