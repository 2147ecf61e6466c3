/* Scores a tile of hands in which any five cards play.
 *
 * Each lane's cards are sorted, which also brings repeats together, and their ranks numbered. That
 * leaves one lookup a hand. The few flushes are mended afterwards.
 */
#ifndef FASTCARDS_POKER_RANKING_H
#define FASTCARDS_POKER_RANKING_H

#include "fastcards/columns.h"
#include "fastcards/poker/numbers.h"

typedef struct {
    uint16_t numbers[FC_LANES];
    fc_column flushes; /* the top bit is set where five cards share a suit */
    int is_wrong;      /* whether some lane has a repeat, or a card from outside the deck */
} pk_numbered;

FC_INLINE void pk_number_lanes(const uint8_t *const *hand, size_t size, uint8_t lowest,
                               pk_numbered *__restrict out) {
    FC_ALIGNED fc_column ranks[7], wrongs;
    const uint8_t *columns[7];
    FC_FLATTEN for (size_t c = 0; c < size; c++) columns[c] = hand[c];
    for (size_t lane = 0; lane < FC_LANES; lane++) {
        uint8_t cards[7], odd = 0, major = 0, matches = 0;
        FC_FLATTEN for (size_t c = 0; c < size; c++) cards[c] = columns[c][lane];
        /* Each bit of a flush's suit is the majority among any five of the cards. */
        FC_UNROLL for (size_t c = 0; c < 5; c++) odd += cards[c] & 1, major += cards[c] & 2;
        const uint8_t suit = (odd > 2 ? 1 : 0) | (major > 4 ? 2 : 0);
        FC_FLATTEN for (size_t c = 0; c < size; c++) matches += (cards[c] & 3) == suit;
        out->flushes[lane] = matches > 4 ? 255 : 0;
        pk_sort(cards, size);
        uint8_t wrong = (cards[0] < lowest ? 255 : 0) | (cards[size - 1] >= PK_CARDS ? 255 : 0);
        FC_FLATTEN for (size_t c = 1; c < size; c++) wrong |= cards[c] == cards[c - 1] ? 255 : 0;
        FC_FLATTEN for (size_t c = 0; c < size; c++) ranks[c][lane] = pk_rank(cards[c]);
        wrongs[lane] = wrong;
    }
    for (size_t lane = 0; lane < FC_LANES; lane++) {
        uint16_t number = 0;
        FC_FLATTEN for (size_t c = 0; c < size; c++) number += pk_term(ranks[c][lane], c);
        out->numbers[lane] = number;
    }
    out->is_wrong = fc_first_marked(wrongs, FC_LANES) >= 0;
}

FC_KERNEL void pk_number_tile_portable(const uint8_t *const *hand, size_t size, uint8_t lowest,
                                       pk_numbered *out) {
    if (size == 7) pk_number_lanes(hand, 7, lowest, out);
    else if (size == 6) pk_number_lanes(hand, 6, lowest, out);
    else pk_number_lanes(hand, 5, lowest, out);
}

#if FC_X86
/* The low and the high byte of pk_term, by place and rank. */
#define PK_FACTOR(rank, place, i) (i <= place ? rank + i : 1)
#define PK_RISING(rank, place)                                                         \
    (rank * PK_FACTOR(rank, place, 1) * PK_FACTOR(rank, place, 2) * PK_FACTOR(rank, place, 3) * \
     PK_FACTOR(rank, place, 4) * PK_FACTOR(rank, place, 5) * PK_FACTOR(rank, place, 6))
#define PK_BYTE(rank, place, shift) (PK_RISING(rank, place) / PK_RISING(1, place) >> shift & 255)
#define PK_BYTES(p, s)                                                                       \
    {PK_BYTE(0, p, s), PK_BYTE(1, p, s), PK_BYTE(2, p, s),  PK_BYTE(3, p, s), PK_BYTE(4, p, s), \
     PK_BYTE(5, p, s), PK_BYTE(6, p, s), PK_BYTE(7, p, s),  PK_BYTE(8, p, s), PK_BYTE(9, p, s), \
     PK_BYTE(10, p, s), PK_BYTE(11, p, s), PK_BYTE(12, p, s)}
#define PK_PLACE(place) {PK_BYTES(place, 0), PK_BYTES(place, 8)}
static const uint8_t PK_TERM_BYTES[7][2][16] = {PK_PLACE(0), PK_PLACE(1), PK_PLACE(2), PK_PLACE(3),
                                                PK_PLACE(4), PK_PLACE(5), PK_PLACE(6)};
#endif

#define FC_TEMPLATE "fastcards/poker/ranking_vectors.h"
#include "fastcards/widths.h"

FC_KERNEL uint16_t pk_avoid_flush(const pk_tables *tables, const uint8_t *const *hand, size_t size,
                                  size_t lane) {
    uint8_t cards[7];
    uint64_t seen = 0;
    for (size_t c = 0; c < size; c++) {
        cards[c] = hand[c][lane];
        if (cards[c] >= PK_CARDS || seen >> cards[c] & 1) return 0;
        seen |= (uint64_t)1 << cards[c];
    }
    return pk_try_every_five(tables, cards, size);
}

FC_INLINE uint16_t pk_lane_flush(const pk_tables *tables, const uint8_t *const *hand, size_t size,
                                 size_t lane) {
    uint64_t bits = 0;
    uint16_t score = 0;
    FC_UNROLL for (size_t c = 0; c < 7; c++)
        if (c < 5 || c < size) bits |= tables->bits[hand[c][lane] % 64];
    FC_UNROLL for (int suit = 0; suit < 4; suit++)
        score |= tables->flush[pk_suit_ranks(bits, suit)];
    return score;
}

/* Scalar loads, since gathers are slower on much of what has AVX2. */
FC_KERNEL void pk_look_up_tile(const uint16_t *table, const uint16_t *numbers, uint16_t *scores) {
    for (size_t first = 0; first < FC_LANES; first += 16, numbers += 16, scores += 16)
        FC_UNROLL for (size_t i = 0; i < 16; i++) scores[i] = table[numbers[i]];
}

/* Scores 5 to 7 columns, which may hold any bytes. Returns whether some lane has a wrong card. */
FC_KERNEL int pk_score_tile(const pk_tables *tables, const uint8_t *const *hand, size_t size,
                            uint16_t *scores) {
    FC_ALIGNED pk_numbered tile;
    uint64_t flushes[FC_LANES / 64] = {0};
    FC_PICK_WIDEST(pk_number_tile)(hand, size, tables->lowest, &tile);
    if (tables->flush_rule != PK_NO_FLUSH) FC_PICK(fc_marked_lanes)(tile.flushes, flushes);
    pk_look_up_tile(tables->plain + pk_plain_start(size), tile.numbers, scores);
    while (flushes[0] | flushes[1]) {
        const size_t lane = fc_take_lane(flushes);
        scores[lane] = tables->flush_rule == PK_FLUSH_WINS
                           ? pk_lane_flush(tables, hand, size, lane)
                           : pk_avoid_flush(tables, hand, size, lane);
    }
    return tile.is_wrong;
}

#endif
