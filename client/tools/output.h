/* Writes pictures and text to files. Each failure names the path and the cause. */
#pragma once

#include "common/base/problem.h"
#include "common/render/renderer.h"

/* The most pixels along a side of a picture that a command makes. */
#define PICTURE_SIDE_MAX 8192

typedef enum OutputKind { OUTPUT_UNKNOWN, OUTPUT_PNG, OUTPUT_TEXT } OutputKind;

/* By the name's ending, in either case. */
OutputKind output_kind(const char *path);

bool output_png(const char *path, Frame frame, Problem *problem);
bool output_text(const char *path, const char *text, Problem *problem);
