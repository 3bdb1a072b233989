layout(location = 0) in vec4 corner;  // pixel, place in the atlas
layout(location = 1) in vec4 corner_colour;
out vec2 in_atlas;
out vec4 colour;

void main() {
    in_atlas = corner.zw;
    colour = corner_colour;
    gl_Position = vec4((corner.xy / canvas_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
