in vec2 place;
flat in vec4 start;
flat in vec4 end;
flat in vec4 foot;
flat in vec4 pointer;
flat in float strength;
out vec4 pixel;

void main() {
    vec2 axis = end.xy - start.xy;
    vec4 nearest = mix(start, end, clamp(dot(place - start.xy, axis) / max(dot(axis, axis), 1e-5), 0.0, 1.0));
    float softness = 0.06 + 0.2 * nearest.w + 0.05 * nearest.z;
    float shade = fading(-softness, softness, distance(place, nearest.xy) - nearest.w) * 0.42 * strength;

    vec2 offset = place - foot.xy;
    vec2 local = vec2(abs(dot(offset, to_right(foot.zw))), dot(offset, foot.zw));
    float outside = max((local.x + local.y - start.w - 0.36) * 0.7, max(start.w + 0.1 - length(local), -local.y));
    outside = max(outside, local.x - 0.26);
    float arrow = clamp(0.5 - outside / max(fwidth(outside), 1e-5), 0.0, 1.0) * pointer.a;

    pixel = mix(vec4(0.03, 0.07, 0.10, 1.0) * shade, vec4(pointer.rgb, 1.0), arrow);
}
