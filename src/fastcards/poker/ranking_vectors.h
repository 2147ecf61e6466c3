/* pk_number_tile of ranking.h, for each of widths.h. */

FC_WIDE FC_INLINE void W(pk_number_lanes)(const uint8_t *const *hand, size_t size,
                                            uint8_t lowest, pk_numbered *out) {
    /* A byte shuffle reads the low four bits of a card. Each of these counts two suits. */
    const fc_vector minors = V(set1_epi32)(0x00001001), majors = V(set1_epi32)(0x10010000);
    const fc_vector top = V(set1_epi8)(PK_CARDS - 1), bottom = V(set1_epi8)((char)lowest);
    fc_vector wrong = V_BITS(setzero)(), gap = top;
    for (size_t lane = 0; lane < FC_LANES; lane += FC_BYTES) {
        fc_vector cards[7], minor = V(set1_epi8)(0x33), major = minor;
        FC_FLATTEN for (size_t c = 0; c < size; c++) {
            cards[c] = W(fc_load)(hand[c] + lane);
            minor = V(add_epi8)(minor, V(shuffle_epi8)(minors, cards[c]));
            major = V(add_epi8)(major, V(shuffle_epi8)(majors, cards[c]));
        }
        const fc_vector suits = V_BITS(or)(minor, major);
        W(fc_store)(out->flushes + lane, V_BITS(or)(suits, V(slli_epi16)(suits, 4)));
#define PK_ORDER(i, j)                                            \
    if (j < size) {                                               \
        const fc_vector low = V(min_epu8)(cards[i], cards[j]);  \
        cards[j] = V(max_epu8)(cards[i], cards[j]);           \
        cards[i] = low;                                           \
    }
        PK_NETWORK(PK_ORDER)
#undef PK_ORDER
        wrong = V_BITS(or)(wrong, V_BITS(or)(V(subs_epu8)(bottom, cards[0]),
                                                       V(subs_epu8)(cards[size - 1], top)));
        FC_FLATTEN for (size_t c = 1; c < size; c++)
            gap = V(min_epu8)(gap, V(sub_epi8)(cards[c], cards[c - 1]));
        /* Whatever the bytes are, no term is above an ace's, so the number stays in its table. */
        fc_vector ranks[7];
        FC_FLATTEN for (size_t c = 0; c < size; c++)
            ranks[c] = V_BITS(and)(V(srli_epi16)(cards[c], 2), V(set1_epi8)(15));
        const fc_vector two = V(add_epi8)(W(fc_lookup)(PK_TERM_BYTES[0][0], ranks[0]),
                                            W(fc_lookup)(PK_TERM_BYTES[1][0], ranks[1]));
        fc_vector first = V(unpacklo_epi8)(two, V_BITS(setzero)());
        fc_vector second = V(unpackhi_epi8)(two, V_BITS(setzero)());
        FC_FLATTEN for (size_t c = 2; c < size; c++) {
            const fc_vector low = W(fc_lookup)(PK_TERM_BYTES[c][0], ranks[c]);
            const fc_vector high = W(fc_lookup)(PK_TERM_BYTES[c][1], ranks[c]);
            first = V(add_epi16)(first, V(unpacklo_epi8)(low, high));
            second = V(add_epi16)(second, V(unpackhi_epi8)(low, high));
        }
        W(fc_store_widened)(out->numbers + lane, first, second);
    }
    wrong = V_BITS(or)(wrong, V(subs_epu8)(V(set1_epi8)(1), gap));
    out->is_wrong = W(fc_any)(wrong);
}

FC_WIDE FC_KERNEL void W(pk_number_tile)(const uint8_t *const *hand, size_t size, uint8_t lowest,
                                           pk_numbered *out) {
    if (size == 7) W(pk_number_lanes)(hand, 7, lowest, out);
    else if (size == 6) W(pk_number_lanes)(hand, 6, lowest, out);
    else W(pk_number_lanes)(hand, 5, lowest, out);
}
