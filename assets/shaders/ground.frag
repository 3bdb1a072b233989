in vec3 ray;
out vec4 pixel;

void main() {
    vec3 point = eye + ray * (eye.z / max(-ray.z, 1e-4));
    vec4 broad = noise_at(point.xy, 2.0);
    vec4 fine = noise_at(point.xy, 31.0);
    vec4 grain = noise_at(point.xy, 173.0);

    // Terraced, so that it reads as patches of grass and not as a blur.
    float lushness = smoothstep(0.15, 0.85, broad.r + (fine.r - 0.5) * 0.14 + (grain.r - 0.5) * 0.035) * 4.0;
    lushness = mix(lushness, floor(lushness) + smoothstep(0.42, 0.58, fract(lushness)), 0.7) / 4.0;
    vec3 colour = mix(vec3(0.295, 0.440, 0.280), vec3(0.400, 0.525, 0.295), lushness);
    colour = mix(colour, vec3(0.50, 0.54, 0.31), smoothstep(0.6, 0.85, broad.g) * 0.4);
    colour *= 0.945 + 0.05 * fine.a + 0.06 * grain.a;

    vec2 cell = (point.xy + origin) / grid_step;
    vec2 cell_per_pixel = fwidth(cell);
    vec2 lines = clamp(1.0 - abs(fract(cell + 0.5) - 0.5) / cell_per_pixel, 0.0, 1.0);
    lines *= 1.0 - smoothstep(0.02, 0.09, cell_per_pixel);
    colour += 0.04 * max(lines.x, lines.y);

    vec3 sky = mix(haze, vec3(0.36, 0.56, 0.80), smoothstep(0.0, 0.5, ray.z));
    pixel = vec4(ray.z < 0.0 ? mix(colour, haze, haze_at(point)) : sky, 1.0);
}
