// One instance of `Solid` in web/render/scene.hpp.
layout(location = 0) in vec4 base;  // centre, radius
layout(location = 1) in vec4 tip;
layout(location = 2) in vec2 facing;
layout(location = 3) in vec4 solid_colour;
layout(location = 4) in vec4 solid_rim;
layout(location = 5) in vec4 solid_style;  // face, sides, glow, depth in 32nds
