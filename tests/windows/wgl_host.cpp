// A host with no library but Windows' own. Its renderer outlives its context.

#include <flipbook/flipbook.hpp>

#include <windows.h>

#include <cstdio>

int main() {
    using namespace flipbook;
    HDC surface = GetDC(CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 8, 8, nullptr, nullptr, nullptr, nullptr));
    PIXELFORMATDESCRIPTOR format{};
    format.nSize = sizeof format;
    format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL;
    SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format);
    HGLRC context = wglCreateContext(surface);
    wglMakeCurrent(surface, context);

    Renderer renderer(wglGetProcAddress);
    const Sprite dot{.sheet = renderer.upload(Sheet::from_image(Image({2, 2}, {200, 0, 0})))};
    RenderTarget target(renderer, {1, 1});
    target.paint({}, [&] { renderer.draw({&dot, 1}, ortho({1, 1}), {}); });
    std::printf("%d\n", target.read().at(0, 0).r);

    wglMakeCurrent(nullptr, nullptr);
    wglDeleteContext(context);
}
