/* The speed limit for one core's vector unit: the deals of kakeya_floor.c, one in each lane.
 * No players, no records and no checks. Prints deals per second.
 *
 *   gcc -O3 -march=native -fschedule-insns -fsched-pressure kakeya_lanes_floor.c      (AVX2 or AVX-512)
 */
#include <immintrin.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

#ifdef __AVX512BW__
#define WIDTH 8
#define OP(name) _mm512_##name
typedef __m512i raw;
#else
#define WIDTH 4
#define OP(name) _mm256_##name
typedef __m256i raw;
#endif

typedef uint64_t lanes __attribute__((vector_size(8 * WIDTH)));
typedef uint8_t bytes __attribute__((vector_size(8 * WIDTH)));

#define DEALS 8000000
#define GROUPS 4 /* of lanes, played side by side so that one works while another waits */
#define EACH _Pragma("GCC unroll 4") for (int g = 0; g < GROUPS; g++)
#define SUIT 0x1FFFull /* 13 ranks in 16 bits, ace highest */
#define SUITS 0x0001000100010001ull
#define FACES (0x1E00 * SUITS)
#define TRUMPS (SUIT << 48)
#define RENSHO (1ull << 12)
#define NONE ((lanes){0})

/* `yes` where a > b, else `no`. */
static inline lanes if_above(lanes a, lanes b, lanes yes, lanes no) {
#ifdef __AVX512BW__
    return (lanes)_mm512_mask_mov_epi64((raw)no, _mm512_cmpgt_epi64_mask((raw)a, (raw)b), (raw)yes);
#else
    return (lanes)_mm256_blendv_epi8((raw)no, (raw)yes, _mm256_cmpgt_epi64((raw)a, (raw)b));
#endif
}

static inline lanes when(lanes any, lanes yes, lanes no) { return if_above(any, NONE, yes, no); }

static inline lanes count(lanes cards) {
#ifdef __AVX512VPOPCNTDQ__
    return (lanes)_mm512_popcnt_epi64((raw)cards);
#else
    lanes table = NONE;
    for (int k = 0; k < WIDTH; k++) table[k] = k & 1 ? 0x0403030203020201 : 0x0302020102010100;
    bytes low = (bytes)OP(shuffle_epi8)((raw)table, (raw)((bytes)cards & 15));
    bytes high = (bytes)OP(shuffle_epi8)((raw)table, (raw)((bytes)(cards >> 4) & 15));
    return (lanes)OP(sad_epu8)((raw)(low + high), (raw)NONE);
#endif
}

static inline lanes times(lanes a, lanes b) { return (lanes)OP(mul_epu32)((raw)a, (raw)b); }

/* There is no vector pdep, so the chosen card is found by halving. The draws are multiply-with-carry. */
static inline lanes pick(lanes *rng, lanes cards) {
    *rng = times(*rng, NONE + 4294957665u) + (*rng >> 32);
    lanes place = times(*rng, count(cards)) >> 32, above = NONE + 64;
    _Pragma("GCC unroll 6") for (int half = 32; half; half >>= 1)
        above = if_above(count(cards << (above - half)), place, above, above - half);
    return (NONE + 1) << (64 - above);
}

static inline lanes suit_of(lanes card) {
    lanes guard = (card + SUIT * SUITS) & SUITS << 13;
    return guard - (guard >> 13);
}

/* The table is turned after each trick, so that seat 0 leads in every lane. */
static inline void turn(lanes hands[4], lanes by) {
    for (int step = 1; step <= 2; step++) {
        lanes old[4] = {hands[0], hands[1], hands[2], hands[3]};
        for (int k = 0; k < 4; k++) hands[k] = when(by & step, old[(k + step) & 3], old[k]);
    }
}

static lanes play_deals(lanes rng[GROUPS]) {
    lanes hands[GROUPS][4], won[GROUPS], odd[GROUPS], led[GROUPS], card[GROUPS][4], faces = NONE;
    EACH hands[g][3] = NONE + SUIT * SUITS, won[g] = odd[g] = NONE;
    for (int seat = 0; seat < 3; seat++) {
        EACH hands[g][seat] = hands[g][3];
        for (int k = 0; k < 13; k++) EACH hands[g][3] ^= pick(&rng[g], hands[g][3]);
        EACH hands[g][seat] ^= hands[g][3];
    }
    for (int tricks = 0; tricks < 13; tricks++) {
        EACH hands[g][0] ^= card[g][0] = pick(&rng[g], hands[g][0]), led[g] = suit_of(card[g][0]);
        for (int k = 1; k < 4; k++) EACH {
            lanes follow = hands[g][k] & led[g];
            hands[g][k] ^= card[g][k] = pick(&rng[g], when(follow, follow, hands[g][k]));
        }
        EACH {
            lanes trick = card[g][0] | card[g][1] | card[g][2] | card[g][3], winner = NONE;
            lanes rivals = when(trick & RENSHO, NONE + RENSHO, when(trick & TRUMPS, NONE + TRUMPS, led[g]));
            lanes best = card[g][0] & rivals;
            for (int k = 1; k < 4; k++) {
                winner = if_above(card[g][k] & rivals, best, NONE + k, winner);
                best = if_above(card[g][k] & rivals, best, card[g][k], best);
            }
            odd[g] ^= winner & 1;
            won[g] |= trick & (odd[g] - 1);
            turn(hands[g], winner);
        }
    }
    EACH faces += count(won[g] & FACES);
    return faces;
}

int main(void) {
    struct timespec start, end;
    lanes rng[GROUPS], faces = NONE;
    long total = 0;
    for (int k = 0; k < GROUPS * WIDTH; k++) rng[k / WIDTH][k % WIDTH] = (k + 1) * 0x9E3779B97F4A7C15ull >> 1;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int deal = 0; deal < DEALS; deal += GROUPS * WIDTH) faces += play_deals(rng);
    clock_gettime(CLOCK_MONOTONIC, &end);
    for (int lane = 0; lane < WIDTH; lane++) total += faces[lane];
    double seconds = end.tv_sec - start.tv_sec + 1e-9 * (end.tv_nsec - start.tv_nsec);
    printf("%.0f deals/s, mean faces %.4f\n", DEALS / seconds, (double)total / DEALS);
}
