in vec2 point;
flat in vec3 axis;
flat in vec2 radii;
flat in mat3 frame;
flat in vec4 look;
flat in vec4 colour;
flat in vec4 rim;
flat in vec2 distances;
out vec4 pixel;

// 1 inside an ellipse on the head, where `spot` is sideways and up in radii.
float oval(vec2 spot, vec2 centre, vec2 size) {
    float blur = distances.x / (radii.y * min(size.x, size.y));
    return clamp((1.0 - length((spot - centre) / size)) / blur + 0.5, 0.0, 1.0);
}

// Face 1 is an enemy's pale mask, and 2 a character's dark visor.
vec3 with_face(vec3 skin, vec3 from_head) {
    vec2 spot = vec2(abs(dot(from_head.xy, to_right(look.xy))), from_head.z);
    float front = step(0.0, dot(from_head.xy, look.xy));
    bool masked = look.z == 1.0;
    float plate = oval(spot, vec2(0.0, 0.16), masked ? vec2(0.72, 0.62) : vec2(0.80, 0.34));
    float eyes = oval(spot, vec2(0.30, 0.20), vec2(0.13, 0.17));
    const vec3 pale = vec3(0.97, 0.94, 0.86);
    const vec3 dark = vec3(0.10, 0.12, 0.17);
    return mix(skin, masked ? mix(pale, dark, eyes) : mix(dark, pale, eyes), plate * front);
}

void main() {
    // The solid is a ball swept along the axis. Over this pixel, the square of the ball's height at sweep t is
    // c + 2bt - at², which is greatest at the outline's t. The nearest surface lies further toward the eye's end.
    float growth = radii.y - radii.x;
    float a = max(axis.y * axis.y - growth * growth, 1e-5);
    float b = point.y * axis.y + radii.x * growth;
    float c = radii.x * radii.x - dot(point, point);
    float outline = clamp(b / a, 0.0, 1.0);
    float outside = length(point - axis.xy * outline) - radii.x - growth * outline;
    float cover = clamp(0.5 - outside / distances.x, 0.0, 1.0);
    if (cover == 0.0) {
        discard;
    }
    float t = clamp((b + sqrt(max(b * b + a * c, 0.0)) * axis.z * inversesqrt(a + axis.z * axis.z)) / a, 0.0, 1.0);
    float radius = max(radii.x + growth * t, 1e-4);
    vec2 slope = (point - axis.xy * t) / radius;
    vec3 facing_eye = normalize(vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0))));
    vec3 normal = frame * facing_eye;

    vec3 skin = colour.rgb;
    if (look.z > 0.0) {
        skin = with_face(skin, normal - vec3(0.0, 0.0, (1.0 - t) * length(axis) / radius));
    }
    float edge = 1.0 - facing_eye.z;
    vec3 shaded = lit(skin, normal) * (0.86 + 0.18 * t);
    shaded += 0.16 * pow(max(dot(normal, normalize(sun + frame[2])), 0.0), 24.0);
    shaded = mix(shaded, skin, look.w);
    shaded *= 1.0 - 0.45 * (1.0 - look.w) * smoothstep(-1.8 * distances.x, -0.4 * distances.x, outside);
    float rim_share = rim.a * smoothstep(0.28, 0.65, edge);
    pixel = vec4(mix(mix(shaded, rim.rgb, rim_share), haze, distances.y), cover * mix(colour.a, 1.0, rim_share));
}
