/* Learning by self-play. trainer.py compiles this, and calls what is not static.

   At each turn of a learning seat, every promising move is played on, with the same hidden cards,
   to that seat's next move. What the network expects there is the lesson for the positions on the
   way. Most of the error that all the moves share is luck, and is left out. */

#include "game.h"
#include "inputs.h"
#include "network.h"

/* For each point, the chance of each seat, counted from the one that looks, and of nobody. */
typedef struct { float of[POINTS][5]; } Chances;

enum Style { NETWORK, SPARROW, CAREFUL };
typedef struct { enum Style style; float whim; } Player;
typedef struct { Deal deal; uint8_t deck[52]; Player players[4]; uint64_t salt; } Table;

typedef struct {
  int players, tables;
  float decay, shared_error, restraint, next_card, must_capture, sparrows, careful, careless;
  float close, all_moves;
} Settings;

enum { MOST_TABLES = 1024 };
static Table tables[MOST_TABLES];
static Settings settings;
static uint64_t draws;
static int deals_ended;

/* SplitMix64, as a number in [0, 1). */
static float hashed(uint64_t x) {
  x *= 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return ((x ^ x >> 31) >> 40) / 16777216.0f;
}

static float chance(void) { return hashed(++draws); }

/* With no pass, the deal must be over. */
static Chances chances_of(const Deal *deal, int seat, const Pass *pass) {
  Chances chances = {0};
  for (int point = 0; point < POINTS; point++) {
    int winner = winner_of(deal, point);
    float ways[5] = {1, 1, deal->players > 2, deal->players > 3, point > 1};
    if (winner < 0) soften(pass->outputs + 5 * point, ways, 5, chances.of[point]);
    else chances.of[point][from(deal, seat, winner)] = 1;
  }
  return chances;
}

static float lead(const Chances *chances, int players) {
  float sum = 0;
  for (int point = 0; point < POINTS; point++) {
    const float *of = chances->of[point];
    sum += of[0] - (of[1] + of[2] + of[3]) / (players - 1);
  }
  return sum;
}

/* The same for a card in every line that is played on, so that the lines differ only by the move. */
static float whim(const Table *table, const Deal *deal, Move move) {
  float size = table->players[deal->plays % deal->players].whim;
  return -size * logf(-logf(hashed(table->salt + deal->plays * 52 + move.card) + 1e-9f) + 1e-9f);
}

/* Greed, less a price for spending a Jack and for what is left to the next player. */
static float prudence(const Deal *next, int seat, Move move) {
  Cards unseen = unseen_by(next, seat);
  float left = 0;
  for (int rank = 0; rank < RANKS; rank++)
    if (next->hauls[rank]) left += COUNT(unseen & RANK(rank)) * ((next->hauls[rank] >> 12) + 1.5f);
  return greed(move) - 7 * (move.card / 4 == JACK) - 1.7f * left / MAX(COUNT(unseen), 1);
}

/* The move of the seat to play. With `expected`, it is the network's best, and what it expects. */
static Move choose(const Table *table, const Deal *deal, Chances *expected) {
  int seat = deal->plays % deal->players;
  enum Style style = table->players[seat].style;
  Move moves[MOST_MOVES];
  int count = legal_moves(deal, moves), best = 0;
  float most = -1e9f;
  for (int i = 0; i < count && (count > 1 || expected); i++) {
    Deal next = *deal;
    Chances chances = {0};
    float score = greed(moves[i]);
    if (style != SPARROW) play(&next, moves[i]);
    if (style == CAREFUL) score = prudence(&next, seat, moves[i]);
    if (style == NETWORK) {
      Pass pass;
      forward(&next, seat, &pass);
      chances = chances_of(&next, seat, &pass);
      score = lead(&chances, deal->players);
    }
    if (!expected) score += whim(table, deal, moves[i]);
    if (score <= most) continue;
    most = score, best = i;
    if (expected) *expected = chances;
  }
  return moves[best];
}

/* Deals the next round, and plays out whatever needs no network. Returns whether the deal is over. */
static int go_on(Deal *deal) {
  if (deal->plays < PLAYS && is_between_rounds(deal)) deal_hands(deal);
  if (is_solvable(deal)) {
    Deal last_round = *deal;
    solve(&last_round, -POINTS, POINTS, deal);
  }
  return deal->plays == PLAYS;
}

/* A position on a line, and how wrong the network was about it. */
typedef struct { Pass pass; Chances chances; int is_open[POINTS]; float errors[OUTPUTS]; } Stop;

static int kind_of(int card) { return card == LOWEST(TEN) ? 26 : card / 4 * 2 + (card % 4 > 0); }

static void learn_next_card(Stop *stop, Cards unseen, int card) {
  float ways[KINDS] = {0}, *errors = stop->errors + NEXT_CARD;
  for (; unseen; unseen &= unseen - 1) ways[kind_of(LOWEST(unseen))]++;
  soften(stop->pass.outputs + NEXT_CARD, ways, KINDS, errors);
  errors[kind_of(card)] -= 1;
  for (int kind = 0; kind < KINDS; kind++) errors[kind] *= settings.next_card;
}

static void look(const Deal *deal, int seat, Stop *stop) {
  forward(deal, seat, &stop->pass);
  stop->chances = chances_of(deal, seat, &stop->pass);
  memset(stop->errors, 0, sizeof stop->errors);
  for (int point = 0; point < POINTS; point++) stop->is_open[point] = winner_of(deal, point) < 0;
}

/* Plays on from the first stop to the seat's next move. Returns the number of stops, which is the
   same for every move. */
static int follow(const Table *table, Deal *deal, Stop *stops) {
  int seat = table->deal.plays % deal->players, count = 1;
  Chances lesson;
  for (;;) {
    int is_own_turn = deal->plays % deal->players == seat, dealt = is_between_rounds(deal);
    if (go_on(deal)) {
      lesson = chances_of(deal, seat, 0);
      break;
    }
    Move move = choose(table, deal, is_own_turn ? &lesson : 0);
    if (is_own_turn) break;
    if (!dealt) learn_next_card(stops + count - 1, unseen_by(deal, seat), move.card);
    play(deal, move);
    if (is_between_rounds(deal) || deal->plays % deal->players != seat)
      look(deal, seat, stops + count++);
  }
  for (int i = 0; i < count; i++)
    for (int j = 0; j < NEXT_CARD; j++)
      stops[i].errors[j] = stops[i].chances.of[j / 5][j % 5] - lesson.of[j / 5][j % 5];
  return count;
}

/* A score this far from 0 is certain. Leaving out the shared error would push it on without end. */
static float excess(float score) { return score - MAX(MIN(score, 12), -12); }

/* Learns from the moves that are close to the best, or now and then from all. Returns one to play. */
static Move study(const Table *table) {
  static Stop stops[MOST_MOVES][4];
  static Deal after[MOST_MOVES];
  Stop *lines[MOST_MOVES];
  Move moves[MOST_MOVES];
  int legal = legal_moves(&table->deal, moves), best = 0, count = 0, depth = 0;
  float scores[MOST_MOVES], close = chance() < settings.all_moves ? 1e9f : settings.close;
  for (int i = 0; i < legal; i++) {
    after[i] = table->deal;
    play(after + i, moves[i]);
    look(after + i, table->deal.plays % settings.players, stops[i]);
    scores[i] = lead(&stops[i]->chances, settings.players) + whim(table, &table->deal, moves[i]);
    if (scores[i] > scores[best]) best = i;
  }
  for (int i = 0; i < legal; i++)
    if (scores[i] > scores[best] - close) depth = follow(table, after + i, lines[count++] = stops[i]);
  for (int at = 0; at < depth; at++) {
    for (int j = 0; j < NEXT_CARD; j++) {
      float shared = 0, open = 1e-9f;
      for (int i = 0; i < count; i++)
        shared += lines[i][at].errors[j], open += lines[i][at].is_open[j / 5];
      for (int i = 0; i < count; i++)
        if (lines[i][at].is_open[j / 5])
          lines[i][at].errors[j] += settings.restraint * excess(lines[i][at].pass.outputs[j]) -
                                    (1 - settings.shared_error) * shared / open;
    }
    for (int i = 0; i < count; i++) backward(&lines[i][at].pass, lines[i][at].errors);
  }
  return moves[best];
}

static void lay_table(Table *table) {
  for (int i = 0; i < 52; i++) {
    int other = chance() * (i + 1);
    table->deck[i] = table->deck[other];
    table->deck[other] = i;
  }
  table->deal = start(table->deck, settings.players, chance() < settings.must_capture);
  table->salt = draws << 12;
  float kind = chance();
  int learner = chance() * settings.players;
  for (int seat = 0; seat < settings.players; seat++) {
    Player *player = table->players + seat;
    float left = kind;
    *player = (Player){NETWORK, chance() < 0.8f ? 0.015f : 0.06f};
    if (seat == learner) continue;
    if ((left -= settings.sparrows) < 0) *player = (Player){SPARROW, 0.01f};
    else if ((left -= settings.careful) < 0) *player = (Player){CAREFUL, 0.2f};
    else if ((left -= settings.careless) < 0) *player = (Player){SPARROW, 1 + 8 * chance()};
  }
}

static void take_turn(Table *table, int learning) {
  Deal *deal = &table->deal;
  learning &= table->players[deal->plays % deal->players].style == NETWORK;
  play(deal, learning ? study(table) : choose(table, deal, 0));
  if (!go_on(deal)) return;
  deals_ended++;
  lay_table(table);
}

void begin(uint64_t seed) {
  draws = seed << 40;
  float *all = (float *)&weights;
  for (int i = 0; i < WEIGHTS; i++) {
    float size = all + i < *weights.second ? 0.1f : all + i < *weights.third ? 0.2f : 0.1f;
    all[i] = size * (chance() - chance());
  }
  /* The gates start open. */
  for (int unit = GATED; unit < WIDE; unit++) weights.first[INPUTS][unit] = 0.5f;
}

/* Seats new tables, each at another point of its deal, so that a batch holds all kinds of play. */
void sit_down(const Settings *wanted) {
  settings = *wanted;
  for (Table *table = tables; table < tables + settings.tables; table++) {
    lay_table(table);
    for (int turns = chance() * PLAYS; turns; turns--) take_turn(table, 0);
  }
}

/* A batch is one turn at every table. */
void train(int batches, float first_rate, float last_rate) {
  for (int batch = 0; batch < batches; batch++) {
    for (int i = 0; i < settings.tables; i++) take_turn(tables + i, 1);
    descend(first_rate + (last_rate - first_rate) * batch / batches, settings.decay);
  }
}

int deals_played(void) { return deals_ended; }
int weight_count(void) { return WEIGHTS; }
const float *all_weights(void) { return (float *)&weights; }
