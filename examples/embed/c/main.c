/* A dial whose needle chases a reading that the host supplies. It writes the last frame as
 * dial.ppm. */
#include <appl.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 480, HEIGHT = 270 };

static const char script[] =
    "BACKGROUND '#141a2e'\n"
    "NEWARC P.scale at 0,-0.5 WITH RADIUS 1.1, THICKNESS 0.12, STROKE '#2b3558'\n"
    "NEWARC P.level at 0,-0.5 WITH RADIUS 1.1, THICKNESS 0.12, STROKE 'gold'\n"
    "NEWLINE P.needle from 0,-0.5 to 0.9,-0.5 WITH THICKNESS 0.04, ANGLE 180deg\n"
    "NEWCIRCLE P.hub at 0,-0.5 WITH RADIUS 0.08\n"
    "LET STARTANGLE of P.level be ANGLE of P.needle\n"
    "ANIMATE ANGLE of P.needle to 180deg*(1 - READING()) over 1s\n"
    "degrees = ANGLE of P.needle/1deg\n";

static appl_status reading(appl_engine* engine, const appl_value* const* arguments, size_t count,
                           appl_value** result, void* user) {
  (void)engine, (void)arguments, (void)count;
  *result = appl_number(*(const double*)user);
  return APPL_OK;
}

static void check(appl_engine* engine, appl_status status) {
  if (status == APPL_OK) return;
  fprintf(stderr, "%s\n", appl_last_error(engine)->report);
  exit(1);
}

static int write_picture(const appl_frame* frame) {
  static _Alignas(4) unsigned char pixels[WIDTH * HEIGHT][4];
  if (appl_draw(frame, pixels, WIDTH, HEIGHT, 0, APPL_DRAW_RGBA) != APPL_OK) return 1;
  FILE* file = fopen("dial.ppm", "wb");
  if (!file) return 1;
  fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
  for (int at = 0; at < WIDTH * HEIGHT; ++at) fwrite(pixels[at], 1, 3, file);
  return fclose(file) != 0;
}

int main(void) {
  double level = 0.75;
  appl_engine* engine = appl_new();
  check(engine, appl_define(engine, APPL_FUNCTION, "READING()", reading, &level));
  check(engine, appl_load(engine, script, "dial"));
  while (!appl_has_ended(engine)) check(engine, appl_advance(engine));

  double degrees = 0;
  check(engine, appl_get_number(engine, "degrees", &degrees));
  printf("The needle stands at %.0f degrees.\n", degrees);

  appl_frame* frame = appl_frame_of(engine);
  const int status = write_picture(frame);
  appl_frame_free(frame);
  appl_free(engine);
  return status;
}
