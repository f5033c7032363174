#include "picture/curve.h"

#include <math.h>

#define WIDTH 660.0
#define HEIGHT 380.0
#define ZERO_STRIP 30.0 /* a logarithmic axis has no place for 0, so zeros lie in a strip below */
#define NARROWEST 1e-8  /* decades; any less is rounding noise */
enum { MOST_DOTS = 101, TICKS = 8 };

static const colour LINE = {0.173, 0.400, 0.600};

typedef struct {
    const curve *line;
    double low, high; /* the ends of the vertical axis */
    bool has_values, has_zeros;
} frame;

void curve_start(curve *self, int64_t first, int64_t last) {
    self->first = first;
    self->last = last;
}

void curve_add(curve *self, int64_t k, kw_number value) {
    int64_t per_slice = (self->last - self->first) / CURVE_SLICES + 1;
    slice *part = &self->slices[(k - self->first) / per_slice];
    double offset = (double)(k - self->first);
    if (!has_size(value)) {
        part->has_zero = true;
        part->zero_k = offset;
        return;
    }
    if (!has_size(self->unit)) {
        self->unit = (kw_number){1, value.exponent, 0};
    }
    double height = decades_above(value, self->unit);
    if (!part->has_value || height < part->low) {
        part->low = height;
        part->low_k = offset;
    }
    if (!part->has_value || height > part->high) {
        part->high = height;
        part->high_k = offset;
    }
    part->has_value = true;
}

static frame frame_of(const curve *line) {
    frame self = {line, INFINITY, -INFINITY, false, false};
    for (const slice *part = line->slices; part < line->slices + CURVE_SLICES; part++) {
        self.has_zeros = self.has_zeros || part->has_zero;
        if (part->has_value) {
            self.has_values = true;
            self.low = fmin(self.low, part->low);
            self.high = fmax(self.high, part->high);
        }
    }
    bool flat = self.high - self.low < NARROWEST;
    double room = 0.04 * (flat ? 1 : self.high - self.low);
    self.low -= room + (flat ? 1 : 0);
    self.high += room;
    return self;
}

static double x_of(const frame *self, double offset) {
    return WIDTH * offset / (double)(self->line->last - self->line->first);
}

static double y_of(const frame *self, double height) {
    return HEIGHT * (self->high - height) / (self->high - self->low);
}

static void draw_rule(cairo_t *pen, double y, kw_number value) {
    draw_line(pen, 0, y, WIDTH, y, RULE);
    draw_text(pen, NOTE, -10, y, RIGHT, label_plain(value).text);
}

static void draw_value_tick(cairo_t *pen, const frame *self, double value, int64_t decades) {
    double height = log10(value) + (double)decades;
    if (height >= self->low && height <= self->high) {
        draw_rule(pen, y_of(self, height), number_of(value, self->line->unit.exponent + decades));
    }
}

/* Powers of ten; over a few decades also 2 and 5; within one decade, evenly spaced values. */
static void draw_value_axis(cairo_t *pen, const frame *self) {
    double decades = self->high - self->low;
    int64_t lowest = (int64_t)floor(self->low);
    if (decades < 1) {
        double from = pow(10, self->low - (double)lowest);
        double step = round_step(from * (pow(10, decades) - 1) / TICKS);
        for (int i = 0; i <= TICKS; i++) {
            draw_value_tick(pen, self, (ceil(from / step) + i) * step, lowest);
        }
        return;
    }
    int64_t unit = self->line->unit.exponent;
    int64_t step = whole_step(decades / TICKS);
    for (int64_t power = first_multiple(unit + lowest, step) - unit; (double)power <= self->high;
         power += step) {
        draw_value_tick(pen, self, 1, power);
        if (decades < 3.5) {
            draw_value_tick(pen, self, 2, power);
            draw_value_tick(pen, self, 5, power);
        }
    }
}

static void draw_steps_axis(cairo_t *pen, const frame *self, double bottom) {
    const curve *line = self->line;
    double spacing = text_width(pen, NOTE, label_whole(line->last).text) + 36;
    int64_t step = whole_step((double)(line->last - line->first) * spacing / WIDTH);
    for (int64_t k = first_multiple(line->first, step); k <= line->last; k += step) {
        double x = x_of(self, (double)(k - line->first));
        draw_line(pen, x, 0, x, bottom, RULE);
        draw_line(pen, x, bottom, x, bottom + 5, FAINT_INK);
        draw_text(pen, NOTE, x, bottom + 16, CENTRE, label_whole(k).text);
    }
    draw_line(pen, 0, bottom, WIDTH, bottom, FAINT_INK);
    draw_text(pen, SUBTITLE, WIDTH / 2, bottom + 40, CENTRE, "k, the number of moves");
}

static void draw_dot(cairo_t *pen, double x, double y, double radius) {
    cairo_arc(pen, x, y, radius, 0, 2 * M_PI);
    cairo_fill(pen);
}

static void draw_values(cairo_t *pen, const frame *self) {
    const slice *slices = self->line->slices;
    use_colour(pen, LINE);
    cairo_set_line_width(pen, 2);
    cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    for (const slice *part = slices; part < slices + CURVE_SLICES; part++) {
        if (part->has_value) {
            bool rises = part->low_k < part->high_k;
            cairo_line_to(pen, x_of(self, fmin(part->low_k, part->high_k)),
                          y_of(self, rises ? part->low : part->high));
            cairo_line_to(pen, x_of(self, fmax(part->low_k, part->high_k)),
                          y_of(self, rises ? part->high : part->low));
        }
    }
    cairo_stroke(pen);
    bool sparse = self->line->last - self->line->first < MOST_DOTS;
    for (const slice *part = slices; part < slices + CURVE_SLICES; part++) {
        if (part->has_value && sparse) {
            draw_dot(pen, x_of(self, part->low_k), y_of(self, part->low), 2.8);
        }
        if (part->has_zero) {
            draw_dot(pen, x_of(self, part->zero_k), HEIGHT + ZERO_STRIP / 2, sparse ? 2.8 : 1.5);
        }
    }
}

void curve_draw(cairo_t *pen, const curve *self) {
    frame view = frame_of(self);
    if (view.has_values) {
        draw_value_axis(pen, &view);
    }
    if (view.has_zeros) {
        fill_box(pen, (box){0, HEIGHT, WIDTH, HEIGHT + ZERO_STRIP}, colour_mix(PAPER, RULE, 0.5));
        draw_text(pen, NOTE, -10, HEIGHT + ZERO_STRIP / 2, RIGHT, "exactly 0");
    }
    draw_steps_axis(pen, &view, HEIGHT + (view.has_zeros ? ZERO_STRIP : 0));
    draw_line(pen, 0, 0, 0, HEIGHT, FAINT_INK);
    draw_text(pen, NOTE, 0, -14, LEFT, "logarithmic scale");
    cairo_save(pen);
    draw_values(pen, &view);
    cairo_restore(pen);
}
