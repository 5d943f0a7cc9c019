function love.conf(config)
  config.window = {width = 1280, height = 720, vsync = 0, stencil = false, title = "LÖVE"}
  config.modules.audio, config.modules.sound, config.modules.joystick = false, false, false
end
