in vec2 place;
out vec4 pixel;

void main() {
    float swell = noise_at(place, 3.0).b;
    float ripple = noise_at(place + seconds * vec2(0.35, 0.2), 14.0).r;
    vec3 colour = mix(vec3(0.13, 0.36, 0.52), vec3(0.20, 0.50, 0.62), swell);
    colour += 0.09 * (1.0 - smoothstep(0.0, 0.035, abs(ripple - 0.68)));
    pixel = vec4(mix(colour, haze, haze_at(vec3(place, 0.0))), 1.0);
}
