# C libraries round a sine differently in its last bit, which makes a chaotic script another film. A page has musl's
# maths, so the program takes the same from musl's archive. Box2D, and any other shared library, then uses those too.
find_file(APPL_MUSL libc.a PATHS /usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-musl /usr/lib/musl/lib NO_DEFAULT_PATH)
if(NOT APPL_MUSL)
  message(WARNING "Without musl, a chaotic script may take another course in a page than in this program.")
  return()
endif()
set(objects sin cos tan sincos asin acos atan atan2 exp exp2 log log2 log10 pow cbrt hypot)
list(TRANSFORM objects APPEND f OUTPUT_VARIABLE for_floats)
list(APPEND objects ${for_floats} __sin __cos __tan __sindf __cosdf __tandf __rem_pio2 __rem_pio2f __rem_pio2_large
     exp_data exp2f_data log_data logf_data log2_data log2f_data pow_data powf_data)
foreach(fault divzero invalid oflow uflow xflow)
  list(APPEND objects __math_${fault} __math_${fault}f)
endforeach()
list(TRANSFORM objects APPEND .lo)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/musl)
execute_process(COMMAND ${CMAKE_AR} x ${APPL_MUSL} ${objects} WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/musl
                COMMAND_ERROR_IS_FATAL ANY)
list(TRANSFORM objects PREPEND ${CMAKE_CURRENT_BINARY_DIR}/musl/)
target_link_options(appl PRIVATE ${objects})
