/* Three layers, trained by Adam. A layer is a row of weights for each input, then its bias. */

#include <math.h>

enum { WIDE = 320, GATED = WIDE / 2, NARROW = 48, OUTPUTS = 48 };
enum { NEXT_CARD = POINTS * 5, KINDS = 27 };

typedef struct {
  float first[INPUTS + 1][WIDE], second[GATED + 1][NARROW], third[NARROW + 1][OUTPUTS];
} __attribute__((aligned(64))) Weights;
enum { MOST_UNITS = MAX(GATED + 1, MOST_INPUTS), WEIGHTS = sizeof(Weights) / sizeof(float) };

/* The units of a layer that are not zero. Most are, and skipping them is most of the speed. */
typedef struct { int count; uint16_t units[MOST_UNITS]; float values[MOST_UNITS]; } Active;
typedef struct { Active inputs, gated, narrow; float wide[WIDE], outputs[OUTPUTS]; } Pass;

static Weights weights, gradient, momentum, energy;

/* As many floats as the processor adds at once. */
typedef float Lanes __attribute__((vector_size(MAX(__BIGGEST_ALIGNMENT__, 16)), aligned(4)));
enum { LANES = sizeof(Lanes) / sizeof(float) };
#define INLINE static inline __attribute__((always_inline))

/* Works on one strip of columns at a time, so that the sums stay in registers. */
INLINE void multiply(const Active *in, const float *rows, int width, int strip, float *out) {
  for (int at = 0; at < width; at += strip) {
    Lanes sums[12] = {0};
    for (int i = 0; i < in->count; i++)
      for (int j = 0; j < strip / LANES; j++)
        sums[j] += in->values[i] * ((const Lanes *)(rows + in->units[i] * width + at))[j];
    for (int j = 0; j < strip / LANES; j++) ((Lanes *)(out + at))[j] = sums[j];
  }
}

INLINE void add_bias(Active *active, int unit) {
  active->units[active->count] = unit;
  active->values[active->count++] = 1;
}

INLINE void activate(const float *sums, int width, Active *active) {
  int count = 0;
  for (int unit = 0; unit < width; unit++) {
    active->units[count] = unit;
    active->values[count] = sums[unit];
    count += sums[unit] > 0;
  }
  active->count = count;
  add_bias(active, width);
}

static void forward(const Deal *deal, int seat, Pass *pass) {
  float sums[GATED];
  pass->inputs.count = find_inputs(deal, seat, pass->inputs.units);
  for (int i = 0; i < pass->inputs.count; i++) pass->inputs.values[i] = 1;
  add_bias(&pass->inputs, INPUTS);
  multiply(&pass->inputs, *weights.first, WIDE, 10 * LANES, pass->wide);
  for (int unit = 0; unit < GATED; unit++)
    sums[unit] = MAX(pass->wide[unit], 0) * MAX(pass->wide[GATED + unit], 0);
  activate(sums, GATED, &pass->gated);
  multiply(&pass->gated, *weights.second, NARROW, 48, sums);
  activate(sums, NARROW, &pass->narrow);
  multiply(&pass->narrow, *weights.third, OUTPUTS, 48, pass->outputs);
}

/* Adds a layer's share to the gradient, and works out the errors of the layer before it. */
INLINE void step_back(const Active *in, const float *rows, float *restrict slopes, int width,
                      const float *restrict errors, float *restrict before) {
  for (int i = 0; i < in->count; i++) {
    int row = in->units[i] * width;
    float error = 0, value = in->values[i];
    for (int j = 0; j < width; j += LANES)
      *(Lanes *)(slopes + row + j) += value * *(const Lanes *)(errors + j);
    if (!before) continue;
    for (int j = 0; j < width; j++) error += rows[row + j] * errors[j];
    before[in->units[i]] = error;
  }
}

static void backward(const Pass *pass, const float *errors) {
  float narrow[NARROW + 1] = {0}, gated[GATED + 1] = {0}, wide[WIDE];
  step_back(&pass->narrow, *weights.third, *gradient.third, OUTPUTS, errors, narrow);
  step_back(&pass->gated, *weights.second, *gradient.second, NARROW, narrow, gated);
  for (int unit = 0; unit < GATED; unit++) {
    wide[unit] = gated[unit] * pass->wide[GATED + unit];
    wide[GATED + unit] = gated[unit] * pass->wide[unit];
  }
  step_back(&pass->inputs, *weights.first, *gradient.first, WIDE, wide, 0);
}

static void descend(float rate, float decay) {
  float *w = (float *)&weights, *g = (float *)&gradient;
  float *m = (float *)&momentum, *e = (float *)&energy;
  for (int i = 0; i < WEIGHTS; i++) {
    m[i] += 0.1f * (g[i] - m[i]);
    e[i] += 0.002f * (g[i] * g[i] - e[i]);
    w[i] -= rate * (m[i] / sqrtf(e[i] + 1e-6f) + decay * w[i]);
    g[i] = 0;
  }
}

/* Turns scores into chances, each multiplied first by how many ways it has to happen. */
static void soften(const float *scores, const float *ways, int count, float *chances) {
  float most = -1e9f, sum = 0;
  for (int i = 0; i < count; i++) most = ways[i] ? MAX(most, scores[i]) : most;
  for (int i = 0; i < count; i++) sum += chances[i] = ways[i] * expf(MIN(scores[i] - most, 0));
  for (int i = 0; i < count; i++) chances[i] /= sum;
}
