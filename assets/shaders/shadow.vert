// A solid's soft shadow is its axis laid on the ground along the sunlight. A body's heading is drawn with it.
out vec2 place;
flat out vec4 start;
flat out vec4 end;
flat out vec4 foot;  // centre, facing
flat out vec4 pointer;
flat out float strength;

void main() {
    start = vec4(base.xy - sun.xy * (base.z / sun.z), base.zw);
    end = vec4(tip.xy - sun.xy * (tip.z / sun.z), tip.zw);
    foot = vec4(base.xy, facing);
    bool has_face = solid_style.x > 0.0;
    pointer = vec4(mix(solid_colour.rgb, vec3(1.0), 0.35), has_face ? 0.9 : 0.0);
    strength = solid_colour.a * (1.0 - solid_style.z / 255.0) * (1.0 - haze_at(base.xyz));

    vec2 reach = vec2(max(base.w, tip.w) * 1.3 + 0.1 + 0.05 * tip.z);
    vec2 low = min(start.xy, end.xy) - reach;
    vec2 high = max(start.xy, end.xy) + reach;
    if (has_face) {
        low = min(low, base.xy - base.w - 0.45);
        high = max(high, base.xy + base.w + 0.45);
    }
    place = mix(low, high, quad_corner(gl_VertexID) * 0.5 + 0.5);
    gl_Position = to_clip(vec3(place, 0.0));
}
