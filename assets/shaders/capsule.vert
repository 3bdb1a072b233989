// A capsule is one quad, on which the fragment shader finds its surface: smooth up close, and cheap far away.
out vec2 point;          // on the quad, in metres from the base's centre
flat out vec3 axis;      // from base to tip, in the quad's frame
flat out vec2 radii;
flat out mat3 frame;     // the quad's x and y, and the way to the eye
flat out vec4 look;      // facing, face, glow
flat out vec4 colour;
flat out vec4 rim;
flat out vec2 distances; // metres in a pixel, haze

void main() {
    vec3 middle = (base.xyz + tip.xyz) * 0.5;
    vec3 to_eye = normalize(eye - middle);
    vec3 spine = tip.xyz - base.xyz;
    vec3 across_view = spine - to_eye * dot(spine, to_eye);
    vec3 y = normalize(dot(across_view, across_view) > 1e-6 ? across_view : up - to_eye * dot(up, to_eye));
    frame = mat3(cross(y, to_eye), y, to_eye);
    axis = spine * frame;
    radii = vec2(base.w, tip.w);
    look = vec4(facing, solid_style.x, solid_style.z / 255.0);
    colour = solid_colour;
    rim = solid_rim;
    distances = vec2(max(dot(middle - eye, ahead), near) / focal, haze_at(middle));

    vec2 corner = quad_corner(gl_VertexID);
    float reach = max(base.w, tip.w) + distances.x;
    point = corner * reach + vec2(0.0, corner.y > 0.0 ? axis.y : 0.0);
    vec3 position = (corner.y > 0.0 ? tip.xyz : base.xyz) + frame * vec3(corner * reach, 0.0);
    gl_Position = to_clip(position);
    // Its depth is that of its near side.
    gl_Position.z = gl_Position.w * (1.0 - 2.0 * near / max(gl_Position.w - reach * 0.7, near));
}
