#include "slurp.h"
#include <stdint.h>
#include <string.h>

#include "x264.h" // which needs <stdint.h> first

enum { WIDTH = 352, HEIGHT = 288, AREA = WIDTH * HEIGHT };

int main(int argc, char **argv) {
    size_t size;
    unsigned char *film = slurp(argv[1], &size), *at = memchr(film, '\n', size);
    x264_param_t settings;
    x264_param_default_preset(&settings, "medium", NULL);
    settings.i_width = WIDTH, settings.i_height = HEIGHT, settings.i_log_level = X264_LOG_ERROR;
    x264_t *encoder = x264_encoder_open(&settings);
    x264_picture_t in, out;
    x264_picture_alloc(&in, X264_CSP_I420, WIDTH, HEIGHT);
    x264_nal_t *units;
    int count;
    for (at++; at < film + size || x264_encoder_delayed_frames(encoder); in.i_pts++) {
        int more = at < film + size;
        if (more)
            memcpy(in.img.plane[0], at + 6, AREA * 3 / 2), at += 6 + AREA * 3 / 2;
        int length = x264_encoder_encode(encoder, &units, &count, more ? &in : NULL, &out);
        if (length > 0)
            printf("%d %u\n", length, digest(0, units->p_payload, length));
    }
}
