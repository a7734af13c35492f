// The line at which any setting can be typed.
#pragma once

#include "common/scene/scene.h"

typedef struct {
    bool open;
    char text[2 * JV_DECIMAL_TEXT_SIZE + 64]; // UTF-8, with room for the longest complex number.
    JvError error;                            // Why the text was refused, or JV_OK.
} Prompt;

void prompt_open(Prompt *prompt);

// Takes a key by its name. Enter applies the line to the scene and closes the prompt, or else
// leaves both as they were and sets the error.
void prompt_press(Prompt *prompt, int key, JvScene *scene);
