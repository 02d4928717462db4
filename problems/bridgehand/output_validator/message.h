/* The one line that explains a verdict. */

#ifndef MESSAGE_H
#define MESSAGE_H

struct message {
    char text[256];
};

/* Replaces the text, cutting it short if it does not fit. */
__attribute__((format(printf, 2, 3))) void message_set(struct message *message, const char *format,
                                                       ...);

#endif
