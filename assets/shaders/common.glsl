// Comes first in every shader. Positions are metres from the camera's focus, with z up.
precision highp float;

layout(std140) uniform Frame {
    vec3 eye;
    float near;
    vec3 right;
    float focal;  // pixels that a metre covers at a depth of one metre
    vec3 up;
    float haze_distance;
    vec3 ahead;
    float seconds;
    vec2 clip_scale;
    vec2 clip_shift;
    vec2 origin;  // the focus, wrapped to the period of the ground's pattern
    vec2 canvas_size;
    float grid_step;
};

uniform sampler2D noise;

const float pi = 3.14159265;
const float pattern_period = 2000.0;
const vec3 sun = vec3(-0.52, -0.36, 0.775);
const vec3 haze = vec3(0.66, 0.76, 0.78);

vec4 to_clip(vec3 point) {
    vec3 offset = point - eye;
    float depth = dot(offset, ahead);
    return vec4(vec2(dot(offset, right), dot(offset, up)) * clip_scale + clip_shift * depth, depth - 2.0 * near, depth);
}

// The corner of a triangle strip's quad, from -1 to 1.
vec2 quad_corner(int vertex) { return vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0; }

float fading(float from, float to, float value) { return 1.0 - smoothstep(from, to, value); }

vec2 to_right(vec2 facing) { return vec2(facing.y, -facing.x); }

// A warm sun and a cool sky, and some light from the camera so that no side is in the dark.
vec3 lit(vec3 colour, vec3 normal) {
    float direct = clamp(dot(normal, sun) * 0.8 + 0.2, 0.0, 1.0);
    vec3 ambient = mix(vec3(0.40, 0.42, 0.40), vec3(0.54, 0.59, 0.66), normal.z * 0.5 + 0.5);
    float fill = max(dot(normal, -ahead), 0.0) * 0.3 * (1.0 - direct);
    return colour * (ambient + fill + direct * vec3(0.60, 0.53, 0.41));
}

float haze_at(vec3 point) {
    float far = max(length(point - eye) / haze_distance - 0.18, 0.0);
    return 1.0 - exp(-far * far);
}

// Four independent noises. `waves` is a whole number, so that they repeat with the pattern; the skew hides the texels.
vec4 noise_at(vec2 point, float waves) {
    vec2 place = (point + origin) * (waves / pattern_period);
    return texture(noise, vec2(2.0 * place.x + place.y, 2.0 * place.y - place.x));
}
