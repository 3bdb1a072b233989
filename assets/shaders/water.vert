layout(location = 0) in vec2 corner;
out vec2 place;

void main() {
    place = corner;
    gl_Position = to_clip(vec3(corner, 0.0));
}
