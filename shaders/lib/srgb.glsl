// The art is in sRGB already. A target that encodes needs it decoded, or it would come out pale.
COLOR_PRECISION vec4 flipbook_for_target(COLOR_PRECISION vec4 premultiplied) {
#ifdef SRGB_TARGET
    float alpha = premultiplied.a > 0.0 ? premultiplied.a : 1.0;
    vec3 encoded = premultiplied.rgb / alpha;
    vec3 light = mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThan(encoded, vec3(0.04045)));
    return vec4(alpha * light, premultiplied.a);
#else
    return premultiplied;
#endif
}
