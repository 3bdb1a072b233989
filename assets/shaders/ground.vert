// One triangle over the whole screen.
out vec3 ray;

void main() {
    vec2 corner = quad_corner(gl_VertexID) * 2.0 + 1.0;
    vec2 slope = (corner - clip_shift) / clip_scale;
    ray = ahead + right * slope.x + up * slope.y;
    gl_Position = vec4(corner, 0.0, 1.0);
}
