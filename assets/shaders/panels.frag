uniform sampler2D atlas;
in vec2 in_atlas;
in vec4 colour;
out vec4 pixel;

void main() { pixel = vec4(colour.rgb, colour.a * texture(atlas, in_atlas).r); }
