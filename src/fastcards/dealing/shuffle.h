/* Fisher-Yates by ordinary swaps, one deal at a time and only as far as it is needed.
 * This serves Deck and shoes; tile.h deals small decks in bulk. */
#ifndef FASTCARDS_SHUFFLE_H
#define FASTCARDS_SHUFFLE_H

#include "fastcards/dealing/stream.h"

enum { FC_SMALL_DECK = 64, FC_LARGEST_DECK = 1024 };

/* Slots are places in the sorted deck. They tell apart the copies of a card in a shoe. */
typedef struct {
    fc_key key;
    uint64_t deal;
    int size;
    int settled;       /* order[:settled] is final */
    int filled;        /* how many of `chunks` hold words of this deal's group */
    fc_blocks *chunks; /* eight words of 16 neighbouring deals in each */
    uint16_t *order;   /* slots */
} fc_shuffle;

FC_INLINE int fc_draws_per_word(int size) { return size <= FC_SMALL_DECK ? 4 : 2; }

/* The number of cards to choose from at a place. Past the deck's end it is 1, which draws 0. */
FC_INLINE uint32_t fc_range_at(int size, int place) { return (uint32_t)FC_MAX(size - place, 1); }

FC_INLINE uint32_t fc_outcomes(int size, int place, int draws) {
    uint32_t outcomes = 1;
    for (int i = 0; i < draws; i++) outcomes *= fc_range_at(size, place + i);
    return outcomes;
}

FC_INLINE size_t fc_chunk_count(int size) { return size / (8 * fc_draws_per_word(size)) + 1; }

/* Spare slots let the order be reset by whole vectors, and the last word swap past the end. */
FC_INLINE int fc_slot_count(int size) { return (size + 15) & ~15; }

FC_INLINE size_t fc_shuffle_memory(int size) {
    return fc_chunk_count(size) * sizeof(fc_blocks) + fc_slot_count(size) * sizeof(uint16_t);
}

FC_INLINE void fc_begin_deal(fc_shuffle *shuffle, uint64_t deal) {
    uint16_t *order = shuffle->order;
    int slots = fc_slot_count(shuffle->size);
    if (deal >> 4 != shuffle->deal >> 4) shuffle->filled = 0;
    shuffle->deal = deal;
    shuffle->settled = 0;
    for (uint16_t slot = 0; slot < (uint16_t)slots; slot++) order[slot] = slot;
}

/* `memory` has fc_shuffle_memory(size) bytes. Call fc_begin_deal next. */
FC_INLINE void fc_init_shuffle(fc_shuffle *shuffle, const uint8_t *key, int size, void *memory) {
    memset(shuffle, 0, sizeof *shuffle);
    fc_load_key(&shuffle->key, key);
    shuffle->size = size;
    shuffle->chunks = (fc_blocks *)memory;
    shuffle->order = (uint16_t *)(shuffle->chunks + fc_chunk_count(size));
}

FC_INLINE void fc_settle_by(fc_shuffle *shuffle, int count, int draws) {
    uint16_t *order = shuffle->order;
    int place = shuffle->settled, size = shuffle->size;
    while (place < count) {
        uint32_t index = (uint32_t)place / draws;
        for (; (uint32_t)shuffle->filled <= index / 8; shuffle->filled++)
            fc_group_words(&shuffle->key, shuffle->deal >> 4, 8 * shuffle->filled, 0,
                           shuffle->chunks[shuffle->filled]);
        uint32_t word = shuffle->chunks[index / 8][shuffle->deal & 15][index % 8];
        word = fc_accepted_word(&shuffle->key, shuffle->deal, index, word,
                                fc_outcomes(size, place, draws));
        for (int i = 0; i < draws; i++, place++) {
            uint32_t other = place + fc_take_draw(&word, fc_range_at(size, place));
            uint16_t slot = order[other];
            order[other] = order[place];
            order[place] = slot;
        }
    }
    shuffle->settled = place;
}

/* Makes the first `count` places final. */
FC_INLINE void fc_settle(fc_shuffle *shuffle, int count) {
    if (fc_draws_per_word(shuffle->size) == 4) fc_settle_by(shuffle, count, 4);
    else fc_settle_by(shuffle, count, 2);
}

#endif
