in vec3 ray;
out vec4 pixel;

void main() {
    vec3 point = eye + ray * (eye.z / max(-ray.z, 1e-4));
    vec4 broad = noise_at(point.xy, 2.0);
    vec4 fine = noise_at(point.xy, 31.0);

    float lushness = smoothstep(0.25, 0.75, broad.r + (fine.r - 0.5) * 0.22);
    vec3 colour = mix(vec3(0.275, 0.425, 0.275), vec3(0.385, 0.515, 0.285), lushness);
    colour = mix(colour, vec3(0.50, 0.54, 0.31), smoothstep(0.56, 0.80, broad.g + (fine.g - 0.5) * 0.3) * 0.55);
    colour *= 0.93 + 0.14 * fine.a;

    vec2 cell = (point.xy + origin) / grid_step;
    vec2 cell_per_pixel = fwidth(cell);
    vec2 lines = clamp(1.0 - abs(fract(cell + 0.5) - 0.5) / cell_per_pixel, 0.0, 1.0);
    lines *= 1.0 - smoothstep(0.02, 0.09, cell_per_pixel);
    colour += 0.04 * max(lines.x, lines.y);

    vec3 sky = mix(haze, vec3(0.36, 0.56, 0.80), smoothstep(0.0, 0.5, ray.z));
    pixel = vec4(ray.z < 0.0 ? mix(colour, haze, haze_at(point)) : sky, 1.0);
}
