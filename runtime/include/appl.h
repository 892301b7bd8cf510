/* APPL for C, and for languages that can call C. docs/embedding-c.md is the guide.
 *
 * Text is UTF-8. A function that can fail returns a status, and appl_last_error then says why.
 * Values and frames that a function gives you are yours to free; those that it lends are const. One
 * engine, with its values, is used by one thread at a time, except for appl_interrupt. */
#ifndef APPL_H
#define APPL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct appl_engine appl_engine;
typedef struct appl_value appl_value;
typedef struct appl_frame appl_frame;

typedef enum appl_status {
  APPL_OK,
  APPL_CHECK_ERROR, /* A mistake in a text, none of which has run. */
  APPL_RUN_ERROR,   /* An error while running, or a request that cannot be met. */
  APPL_LIMIT,
  APPL_INTERRUPTED,
  APPL_STOPPED /* To a process: its strand has been ended, so tidy up and return. */
} appl_status;

typedef struct appl_error {
  appl_status status;
  const char* message; /* The cause alone. */
  const char* report;  /* With the line, a caret and the calls. */
  const char* file;    /* Empty if it has no place in a script. */
  int line;
  int column;
} appl_error;

const char* appl_version(void);

/* ---- Engines ---- */

/* Null if there is no memory. Scripts print to standard output, and can reach no file. */
appl_engine* appl_new(void);
/* Not from one of its own callbacks. */
void appl_free(appl_engine* engine);
/* It lasts until the engine next fails. */
const appl_error* appl_last_error(const appl_engine* engine);

typedef enum appl_limit {
  APPL_LIMIT_FUEL,
  APPL_LIMIT_MEMORY,
  APPL_LIMIT_STRANDS,
  APPL_LIMIT_DEPTH,
  APPL_LIMIT_NESTING
} appl_limit;
appl_status appl_set_limit(appl_engine* engine, appl_limit limit, int64_t most);
/* From any thread: stops what the engine is running, or else what it runs next. */
void appl_interrupt(appl_engine* engine);
/* Lets scripts USE and RESTORE files in a folder, and if `write`, SAVE there too. */
appl_status appl_grant(appl_engine* engine, const char* folder, int write);
void appl_on_print(appl_engine* engine, void (*print)(const char* line, void* user), void* user);

/* Checks a script, and runs it until it ends or first pauses. `name` may be null. */
appl_status appl_load(appl_engine* engine, const char* text, const char* name);
appl_status appl_load_file(appl_engine* engine, const char* path);
/* Makes the next frame. */
appl_status appl_advance(appl_engine* engine);
/* Whether the script has reached its end. */
int appl_has_ended(const appl_engine* engine);
double appl_frame_rate(const appl_engine* engine);

/* ---- Devices ---- */

void appl_feed_stylus(appl_engine* engine, double x, double y, int down);
void appl_feed_stylus_off(appl_engine* engine);
void appl_feed_button(appl_engine* engine, int number, int down);
void appl_feed_toggle(appl_engine* engine, int number, int on);
void appl_feed_knob(appl_engine* engine, int number, double setting);
void appl_feed_key(appl_engine* engine, const char* name, int down);

/* ---- Values. A null pointer is NONE. ---- */

typedef enum appl_kind {
  APPL_NONE,
  APPL_TRUTH,
  APPL_NUMBER,
  APPL_TEXT,
  APPL_COLOUR,
  APPL_LIST,
  APPL_PICTURE,
  APPL_JOB,
  APPL_OTHER
} appl_kind;

appl_value* appl_truth(int truth);
appl_value* appl_number(double number);
appl_value* appl_text(const char* text);
appl_value* appl_colour(float red, float green, float blue, float alpha);
/* It copies the items. `keys`, or any of them, may be null. */
appl_value* appl_list(const appl_value* const* items, const char* const* keys, size_t count);
appl_value* appl_copy(const appl_value* value);
void appl_value_free(appl_value* value);

/* Of a value of another kind, these give 0 or null. */
appl_kind appl_kind_of(const appl_value* value);
int appl_to_truth(const appl_value* value);
double appl_to_number(const appl_value* value);
const char* appl_to_text(const appl_value* value);
int appl_to_colour(const appl_value* value, float rgba[4]);
/* Of a list, or of a picture's members. Indices count from 0. */
size_t appl_size(const appl_value* value);
appl_value* appl_item(const appl_value* value, size_t index);
/* Of a list. */
const char* appl_key(const appl_value* value, size_t index);

/* ---- Reaching in. In a text, $1, $2 and so on are the arguments. `result` may be null. ---- */

appl_status appl_get(appl_engine* engine, const char* name, appl_value** result);
appl_status appl_set(appl_engine* engine, const char* name, const appl_value* value);
appl_status appl_get_number(appl_engine* engine, const char* name, double* result);
appl_status appl_set_number(appl_engine* engine, const char* name, double number);
appl_status appl_get_attribute(appl_engine* engine, const appl_value* picture,
                               const char* attribute, appl_value** result);
appl_status appl_set_attribute(appl_engine* engine, const appl_value* picture,
                               const char* attribute, const appl_value* value);

/* Calls a function and gives its value, or starts a command and gives its job. */
appl_status appl_call(appl_engine* engine, const char* word, const appl_value* const* arguments,
                      size_t count, appl_value** result);
/* Runs statements as a new strand, until they end or first pause, and gives its job. */
appl_status appl_run(appl_engine* engine, const char* statements,
                     const appl_value* const* arguments, size_t count, appl_value** result);
appl_status appl_evaluate(appl_engine* engine, const char* expression,
                          const appl_value* const* arguments, size_t count, appl_value** result);

/* ---- The host's words ---- */

typedef enum appl_role {
  APPL_COMMAND,
  APPL_FUNCTION,
  APPL_ATTRIBUTE,
  APPL_STATE,
  APPL_PROCESS
} appl_role;

/* It has an argument for each parameter. It may leave a new value in *result, which the engine
 * frees. Any status but APPL_OK raises the engine's last error in the script. */
typedef appl_status (*appl_callback)(appl_engine* engine, const appl_value* const* arguments,
                                     size_t count, appl_value** result, void* user);

appl_status appl_define(appl_engine* engine, appl_role role, const char* header,
                        appl_callback callback, void* user);
/* Sets the last error, and returns APPL_RUN_ERROR. */
appl_status appl_fail(appl_engine* engine, const char* message);

/* For the callback of an APPL_PROCESS, which runs on a stack of its own. */
appl_status appl_pause(appl_engine* engine, double frames);
appl_status appl_wait_until(appl_engine* engine, int (*condition)(void* user), void* user);
/* As appl_run, but returns when the statements have ended. */
appl_status appl_perform(appl_engine* engine, const char* statements,
                         const appl_value* const* arguments, size_t count);

/* ---- Frames. They never change, and any thread may use one, even after its engine is freed. ----
 */

/* The screen as it is now. Null if there is no memory. */
appl_frame* appl_frame_of(appl_engine* engine);
void appl_frame_free(appl_frame* frame);
void appl_frame_size(const appl_frame* frame, int* width, int* height);
void appl_frame_background(const appl_frame* frame, float rgba[4]);

enum {
  APPL_DRAW_RGBA = 1,        /* The bytes R, G, B, A; else each pixel is one 32-bit 0xAARRGGBB. */
  APPL_DRAW_TRANSPARENT = 2, /* Leaves out the background. */
  APPL_DRAW_OVER = 4         /* Leaves it out, and draws on top of what the pixels hold. */
};
/* Alpha is premultiplied. `stride` is the bytes of a row, or 0 for 4 * width. It fails if the
 * pixels are not aligned to four bytes, or the library was built without its renderer. */
appl_status appl_draw(const appl_frame* frame, void* pixels, int width, int height, int stride,
                      int flags);

/* In screen units. The outlines are filled together, by the non-zero rule. */
typedef struct appl_shape {
  uint64_t picture; /* The same for one picture in every frame. */
  size_t outlines;
  const size_t* counts; /* Of each outline's points. A closed one ends with its first. */
  const double* points; /* x, y, x, y and so on, one outline after another. */
  float fill[4];        /* Not premultiplied. A gradient gives its first colour. */
  float stroke[4];
  double thickness;
} appl_shape;
/* From back to front, with groups' opacity multiplied in. Clips, pens, images and effects are left
 * out. */
appl_status appl_walk(const appl_frame* frame, void (*visit)(const appl_shape* shape, void* user),
                      void* user);

#ifdef __cplusplus
}
#endif

#endif
