/* Checks and ranks hands and deals that a caller holds in rows.
 * Each function returns the lowest bad row, or -1. */
#ifndef FASTCARDS_THREE_CARD_BATCH_H
#define FASTCARDS_THREE_CARD_BATCH_H

#include "fastcards/three_card/showdown.h"

/* The first of `count` lanes with a card that is not in the deck, or with one card twice.
 * Where `active` is given, a seat that has folded may hold NO_CARD. */
FC_INLINE ptrdiff_t tc_first_bad_lane(const tc_rules *rules, fc_column *columns, fc_column *active,
                                      int players, int count) {
    FC_ALIGNED fc_column bad = {0};
    for (int c = 0; c < players * rules->hand_size; c++) {
        if (!active) {
            fc_mark_wrong_cards(columns, c, rules->lowest, rules->highest, bad);
            continue;
        }
        const uint8_t *plays = active[c / rules->hand_size];
        FC_ALIGNED fc_column wrong = {0};
        fc_mark_wrong_cards(columns, c, rules->lowest, rules->highest, wrong);
        for (int lane = 0; lane < FC_LANES; lane++) {
            uint8_t is_hidden = (columns[c][lane] == FC_NO_CARD) & (plays[lane] == 0);
            bad[lane] |= wrong[lane] & (uint8_t)(is_hidden - 1);
        }
    }
    return fc_first_marked(bad, count);
}

/* One of `scores` and `categories` is filled, and the other is NULL. */
typedef struct {
    const uint8_t *hands;
    size_t count;
    uint16_t *scores;
    uint8_t *categories;
    ptrdiff_t bad_row;
} tc_batch;

FC_INLINE void tc_rank_rows_loops(const tc_rules *rules, tc_batch *batch, size_t row) {
    FC_ALIGNED fc_column columns[FC_PANEL];
    FC_ALIGNED uint16_t entries[FC_LANES];
    const uint8_t *hand[TC_LARGEST_HAND];
    const int size = rules->hand_size;
    for (int c = 0; c < TC_LARGEST_HAND; c++) hand[c] = columns[c];
    for (; row < batch->count; row += FC_LANES) {
        int count = (int)FC_MIN(batch->count - row, FC_LANES);
        fc_rows_to_columns(batch->hands + row * size, batch->count - row, size, columns);
        ptrdiff_t bad = tc_first_bad_lane(rules, columns, NULL, 1, count);
        if (bad >= 0) {
            batch->bad_row = (ptrdiff_t)row + bad;
            return;
        }
        tc_best_entries(batch->scores ? rules->scores : rules->keys, hand, size, entries);
        if (batch->scores) {
            memcpy(batch->scores + row, entries, count * sizeof *entries);
        } else {
            uint8_t *categories = batch->categories + row;
            for (int lane = 0; lane < count; lane++) categories[lane] = entries[lane] & 7;
        }
    }
}
FC_BOTH_PATHS(tc_rank_rows, (const tc_rules *rules, tc_batch *batch, size_t row),
              (rules, batch, row))

#if FC_X86
/* Splits 32 hands into their first, second and third cards, and sorts them. In three
 * neighbouring runs of 16 bytes, the bytes of one column all lie at different offsets. */
FC_AVX2 FC_INLINE tc_sorted tc_load_threes_avx2(const uint8_t *hands) {
    static const uint8_t third[18] = {255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255};
    static const uint8_t offsets[3][16] = {{0, 3, 6, 9, 12, 15, 2, 5, 8, 11, 14, 1, 4, 7, 10, 13},
                                           {1, 4, 7, 10, 13, 0, 3, 6, 9, 12, 15, 2, 5, 8, 11, 14},
                                           {2, 5, 8, 11, 14, 1, 4, 7, 10, 13, 0, 3, 6, 9, 12, 15}};
    __m256i runs[3], at[3], columns[3]; /* at[i]: the offsets that are i modulo 3 */
    FC_UNROLL for (int i = 0; i < 3; i++) {
        runs[i] = fc_load_halves(hands + 16 * i, hands + 48 + 16 * i);
        at[i] = fc_load_halves(third + (3 - i) % 3, third + (3 - i) % 3);
    }
    FC_UNROLL for (int c = 0; c < 3; c++) {
        __m256i merged = _mm256_blendv_epi8(runs[0], runs[1], at[(c + 2) % 3]);
        merged = _mm256_blendv_epi8(merged, runs[2], at[(c + 1) % 3]);
        columns[c] = _mm256_shuffle_epi8(merged, fc_load_halves(offsets[c], offsets[c]));
    }
    return tc_sort_avx2(columns[0], columns[1], columns[2]);
}

FC_AVX2 FC_INLINE size_t tc_rank_threes_as(const tc_rules *rules, tc_batch batch, int by_formula,
                                           int has_suits, int wants_scores) {
    const __m256i lowest = _mm256_set1_epi8((char)rules->lowest);
    const __m256i highest = _mm256_set1_epi8((char)rules->highest);
    const __m256i category_bits = _mm256_set1_epi16(7);
    const tc_formula formula = rules->formula;
    size_t row = 0;
    for (; row + 32 <= batch.count; row += 32) {
        tc_sorted cards = tc_load_threes_avx2(batch.hands + 3 * row);
        __m256i repeated = _mm256_or_si256(_mm256_cmpeq_epi8(cards.high, cards.middle),
                                           _mm256_cmpeq_epi8(cards.middle, cards.low));
        __m256i outside = _mm256_or_si256(_mm256_subs_epu8(cards.high, highest),
                                          _mm256_subs_epu8(lowest, cards.low));
        __m256i bad = _mm256_or_si256(repeated, outside), categories;
        if (FC_UNLIKELY(!_mm256_testz_si256(bad, bad))) break;
        tc_wide entries;
        if (by_formula) {
            entries = tc_formula_avx2(&formula, has_suits, cards, &categories);
        } else {
            entries = tc_entries_avx2(wants_scores ? rules->scores : rules->keys, cards);
            categories = _mm256_packus_epi16(_mm256_and_si256(entries.first, category_bits),
                                             _mm256_and_si256(entries.second, category_bits));
        }
        if (wants_scores) tc_store_wide(batch.scores + row, entries);
        else fc_store(batch.categories + row, categories);
    }
    return row;
}

/* Ranks hands of three cards without leaving the registers, up to the first step that is short
 * or holds a bad hand. Returns how many rows it did; tc_rank_rows takes over from there. */
FC_AVX2 FC_KERNEL size_t tc_rank_threes_avx2(const tc_rules *rules, const tc_batch *batch) {
    if (!batch->scores)
        return rules->has_formula ? tc_rank_threes_as(rules, *batch, 1, 0, 0)
                                  : tc_rank_threes_as(rules, *batch, 0, 0, 0);
    if (!rules->has_formula) return tc_rank_threes_as(rules, *batch, 0, 0, 1);
    return rules->has_suits ? tc_rank_threes_as(rules, *batch, 1, 1, 1)
                            : tc_rank_threes_as(rules, *batch, 1, 0, 1);
}
#endif

FC_INLINE ptrdiff_t tc_rank_many(const tc_rules *rules, const uint8_t *hands, size_t count,
                                 uint16_t *scores, uint8_t *categories) {
    tc_batch batch = {hands, count, scores, categories, -1};
    size_t done = 0;
#if FC_X86
    if (fc_use_avx2 && rules->hand_size == 3) done = tc_rank_threes_avx2(rules, &batch);
#endif
    FC_PICK(tc_rank_rows)(rules, &batch, done);
    return batch.bad_row;
}

typedef struct {
    const uint8_t *deals;
    const uint8_t *active; /* NULL if no seat has folded */
    size_t count;
    int players;
    uint8_t *won;
    ptrdiff_t bad_row;
} tc_deals;

FC_INLINE void tc_decide_rows_loops(const tc_rules *rules, tc_deals *batch) {
    FC_ALIGNED fc_column columns[FC_MAX_COLUMNS], active[2 * FC_PANEL];
    FC_ALIGNED tc_showdowns tile;
    const uint8_t *hands[FC_MAX_COLUMNS];
    const int players = batch->players, width = players * rules->hand_size;
    for (int c = 0; c < width; c++) hands[c] = columns[c];
    for (size_t row = 0; row < batch->count; row += FC_LANES) {
        size_t left = batch->count - row;
        int count = (int)FC_MIN(left, FC_LANES);
        fc_rows_to_columns(batch->deals + row * width, left, width, columns);
        if (batch->active) fc_rows_to_columns(batch->active + row * players, left, players, active);
        ptrdiff_t bad =
            tc_first_bad_lane(rules, columns, batch->active ? active : NULL, players, count);
        if (bad >= 0) {
            batch->bad_row = (ptrdiff_t)row + bad;
            return;
        }
        tc_rank_seats(rules, hands, players, &tile);
        for (int seat = 0; batch->active && seat < players; seat++)
            for (int lane = 0; lane < FC_LANES; lane++)
                tile.places[seat][lane] &= active[seat][lane] ? 0xFFFF : 0;
        tc_pick_winners(rules, players, &tile);
        fc_write_tile(tile.won, players, count, batch->won + row * players);
    }
}
FC_BOTH_PATHS(tc_decide_rows, (const tc_rules *rules, tc_deals *batch), (rules, batch))

FC_INLINE ptrdiff_t tc_winners_many(const tc_rules *rules, const uint8_t *deals,
                                    const uint8_t *active, size_t count, int players,
                                    uint8_t *won) {
    tc_deals batch = {deals, active, count, players, won, -1};
    FC_PICK(tc_decide_rows)(rules, &batch);
    return batch.bad_row;
}

#endif
