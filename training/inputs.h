/* The network's inputs. games/bots/inputs.py says what each means, and a test holds the two equal. */

enum {
  SPREAD = 0,
  MARKED = SPREAD + RANKS * 45,
  TAKES = MARKED + 14 * 3,
  OWN_TAKE = TAKES + RANKS * 18,
  THREAT = OWN_TAKE + 18,
  DOUBT = THREAT + 18 * 12,
  LAID = DOUBT + 3 * RANKS * 3,
  LEAD = LAID + RANKS,
  MARGIN = LEAD + 2 * 3 * 2 * 12,
  CLUBS_LEFT = MARGIN + 2 * 3 * 12,
  SURPRISES = CLUBS_LEFT + 14,
  PLAYED = SURPRISES + 3 * 7 * 4,
  STEP = PLAYED + PLAYS + 1,
  TURN = STEP + 16,
  LAST = TURN + 4 * 2,
  CROWD = LAST + 5 * 2,
  SWEEP = CROWD + 10,
  RISK = SWEEP + 2 * 5 * 4,
  BEST_TAKE = RISK + 4 * 16,
  PARTNERS = BEST_TAKE + 3 * 19,
  FEEDS = PARTNERS + 3 * 2 * 2 * 8,
  HAND = FEEDS + 3 * 12,
  INPUTS = HAND + 3 * 4 * 3,
  MOST_INPUTS = 192,
};

static Cards unseen_by(const Deal *deal, int seat) {
  const Cards *piles = deal->piles;
  return ALL & ~(deal->hands[seat] | deal->table | piles[0] | piles[1] | piles[2] | piles[3]);
}

/* A seat counted from another, who is 0. */
static int from(const Deal *deal, int seat, int other) {
  return other == NOBODY ? NOBODY : other - seat + (other < seat ? deal->players : 0);
}

static int size_of(int haul) {
  return (MIN(haul & 63, 3) - 1) * 6 + MIN(haul >> 6 & 15, 2) * 2 + (haul >> 10 & 3 && 1);
}

/* The ways to draw a hand of this size from so many cards, in order. */
static int draws_of(int size, int cards) {
  int two = cards * (cards - 1), three = two * (cards - 2);
  return size == 1 ? cards : size == 2 ? two : size == 3 ? three : three * (cards - 3);
}

static uint16_t *add_risk(const Deal *deal, Cards unseen, const uint8_t *doubts, uint16_t *next) {
  int size = 4 - deal->plays % (4 * deal->players) / deal->players, left = COUNT(unseen);
  /* Each is a haul, with the count of the unseen cards that make it in its last three bits. */
  int threats[RANKS], count = 0, sums[4] = {0};
  for (int rank = 0; rank < RANKS; rank++) {
    int hidden = COUNT(unseen & RANK(rank)), threat = deal->hauls[rank] << 3 | hidden, at = count;
    if (!hidden || !deal->hauls[rank]) continue;
    if (doubts[rank]) {
      left -= hidden;
      continue;
    }
    for (count++; at && threats[at - 1] < threat; at--) threats[at] = threats[at - 1];
    threats[at] = threat;
  }
  int all = draws_of(size, left);
  for (int i = 0; i < count; i++) {
    int haul = threats[i] >> 3, hidden = threats[i] & 7;
    int hands = draws_of(size, left) - draws_of(size, left - hidden);
    int measures[4] = {15, 4 * (haul & 63), 8 * (haul >> 6 & 15), 15 * (haul >> 10 & 3)};
    for (int j = 0; j < 4; j++) sums[j] += hands * measures[j];
    left -= hidden;
  }
  for (int j = 0; j < 4; j++) *next++ = RISK + j * 16 + MIN(sums[j] / MAX(all, 1), 15);
  return next;
}

static uint16_t *add_prospects(const Deal *deal, Cards hand, Cards unseen, uint16_t *next) {
  Cards takers = 0, feeds = 0, others = hand & ~RANK(JACK);
  int best = 0, held = MIN(COUNT(hand), 3) - 1, hidden = MAX(COUNT(unseen), 1);
  for (int rank = 0; rank < RANKS; rank++) takers |= deal->hauls[rank] ? RANK(rank) : 0;
  for (Cards left = others; left; left &= left - 1) {
    Cards card = left & -left;
    int rank = LOWEST(left) / 4, mark = card & (TEN | TWO) ? 2 : (card & CLUBS) > 0;
    Cards partners = rank < JACK ? (takers & NUMERALS | RANK(JACK)) >> 4 * (rank + 1) : RANK(rank);
    int kind = (mark * 2 + (deal->hauls[rank] > 0)) * 2 + ((partners & hand & ~card) > 0);
    *next++ = PARTNERS + kind * 8 + MIN((16 * COUNT(partners & unseen) + hidden - 1) / hidden, 7);
    feeds |= partners;
    best = MAX(best, deal->hauls[rank]);
  }
  *next++ = BEST_TAKE + held * 19 + (best ? size_of(best) + 1 : 0);
  *next++ = FEEDS + held * 12 + MIN(16 * COUNT(feeds & unseen & ~takers) / hidden, 11);
  *next++ = HAND + (held * 4 + MIN(COUNT(others & takers), 3)) * 3 + MIN(COUNT(hand ^ others), 2);
  return next;
}

static int find_inputs(const Deal *deal, int seat, uint16_t *inputs) {
  uint16_t *next = inputs;
  int players = deal->players, turn = deal->plays % players, round = deal->plays / (4 * players);
  int rivals[3], threatening = turn == seat ? (seat + 1) % players : turn;
  Cards hand = deal->hands[seat], unseen = unseen_by(deal, seat), laid = 0;
  Cards places[3] = {hand, deal->table, unseen};
  for (int i = 0; i < players - 1; i++) laid |= deal->laid[rivals[i] = (seat + i + 1) % players];

  for (int rank = 0; rank < RANKS; rank++) {
    int own = COUNT(hand & RANK(rank)), shown = COUNT(deal->table & RANK(rank));
    int hidden = COUNT(unseen & RANK(rank)), best = deal->hauls[rank];
    if (own + shown + hidden)
      *next++ = SPREAD + rank * 45 + (MIN(own, 2) * 3 + MIN(shown, 2)) * 5 + hidden;
    if (best && own + hidden) {
      int take = size_of(best);
      *next++ = TAKES + rank * 18 + take;
      if (own) *next++ = OWN_TAKE + take;
      if (hidden)
        *next++ = THREAT + take * 12 + (MIN(hidden, 3) - 1) * 4 + deal->doubts[threatening][rank];
    }
    for (int i = 0; hidden && i < players - 1; i++)
      if (deal->doubts[rivals[i]][rank])
        *next++ = DOUBT + (i * RANKS + rank) * 3 + deal->doubts[rivals[i]][rank] - 1;
    if (laid & deal->table & RANK(rank)) *next++ = LAID + rank;
  }
  for (int place = 0; place < 3; place++)
    for (Cards marked = places[place] & (CLUBS | TEN); marked; marked &= marked - 1)
      *next++ = MARKED + (LOWEST(marked) % 4 ? RANKS : LOWEST(marked) / 4) * 3 + place;

  for (int race = 0; race < 2; race++) {
    Cards counted = COUNTED[2 + race];
    int own = COUNT(deal->piles[seat] & counted), most = 0;
    int left = COUNT((hand | deal->table | unseen) & counted);
    for (int i = 0; i < players - 1; i++) {
      int theirs = COUNT(deal->piles[rivals[i]] & counted), gap = MAX(own - theirs, theirs - own);
      for (int step = 0; step < MIN(gap, 12); step++)
        *next++ = LEAD + ((race * 3 + i) * 2 + (own > theirs)) * 12 + step;
      most = MAX(most, theirs);
    }
    int margin = left + 1 - MAX(own - most, most - own);
    *next++ = MARGIN + (race * 3 + (own >= most) + (own > most)) * 12 + MAX(MIN(margin, 11), 0);
    if (!race) *next++ = CLUBS_LEFT + left;
  }
  for (int i = 0; i < players - 1; i++)
    *next++ = SURPRISES + (i * 7 + round) * 4 + MIN(deal->surprises[rivals[i]], 3);
  *next++ = PLAYED + deal->plays;
  *next++ = STEP + deal->plays % (4 * players);
  *next++ = TURN + from(deal, seat, turn) * 2 + deal->must_capture;
  *next++ = LAST + from(deal, seat, deal->last) * 2 + (deal->plays >= PLAYS - 4 * players);
  int numerals = COUNT(deal->table & NUMERALS), clubs = COUNT(deal->table & NUMERALS & CLUBS);
  *next++ = CROWD + MIN(numerals, 9);
  *next++ = SWEEP + (((hand & RANK(JACK)) > 0) * 5 + MIN(numerals, 4)) * 4 + MIN(clubs, 3);
  next = add_risk(deal, unseen, deal->doubts[threatening], next);
  return (hand ? add_prospects(deal, hand, unseen, next) : next) - inputs;
}
