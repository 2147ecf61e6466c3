/* The transposes of columns.h, for each of widths.h. */

/* Transposes the 16 x 16 bytes in each run of the registers, by four perfect shuffles. */
FC_WIDE FC_INLINE void W(fc_transpose)(fc_vector v[FC_PANEL]) {
    FC_UNROLL for (int pass = 0; pass < 4; pass++) {
        fc_vector zipped[FC_PANEL];
        FC_UNROLL for (int i = 0; i < 8; i++) {
            zipped[2 * i] = V(unpacklo_epi8)(v[i], v[i + 8]);
            zipped[2 * i + 1] = V(unpackhi_epi8)(v[i], v[i + 8]);
        }
        FC_UNROLL for (int i = 0; i < FC_PANEL; i++) v[i] = zipped[i];
    }
}

/* Each run has two rows, which a byte shuffle interleaves; the rest is an 8 x 8 transpose. */
FC_WIDE FC_KERNEL void W(fc_read_eight)(const uint8_t *rows, size_t pitch, fc_column *columns) {
    static const uint8_t twice[16] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7};
    const fc_vector order = V(add_epi8)(W(fc_repeat)(twice), V(set1_epi16)((short)(pitch << 8)));
    for (size_t lane = 0; lane < FC_LANES; lane += FC_BYTES, rows += FC_BYTES * pitch) {
        fc_vector v[8], zipped[8];
        FC_UNROLL for (size_t i = 0; i < 8; i++)
            v[i] = V(shuffle_epi8)(W(fc_load_runs)(rows + 2 * i * pitch, 16 * pitch), order);
        FC_UNROLL for (int pass = 0; pass < 3; pass++) {
            FC_UNROLL for (int i = 0; i < 4; i++) {
                zipped[2 * i] = V(unpacklo_epi16)(v[i], v[i + 4]);
                zipped[2 * i + 1] = V(unpackhi_epi16)(v[i], v[i + 4]);
            }
            FC_UNROLL for (int i = 0; i < 8; i++) v[i] = zipped[i];
        }
        FC_UNROLL for (int i = 0; i < 8; i++) W(fc_store)(columns[i] + lane, v[i]);
    }
}
