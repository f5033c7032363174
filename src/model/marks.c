/* Which squares are holes, goals or targets. */
#include <string.h>

#include "model/task.h"

unsigned kw_task_marks(const kw_task *task, kw_square square) {
    unsigned marks = task->map ? task->map[kw_block_index(task->board, square)] : 0;
    for (size_t i = 0; i < task->block_count; i++) {
        if (kw_block_holds(task->blocks[i].block, square)) {
            marks |= task->blocks[i].mark;
        }
    }
    return marks;
}

void kw_task_paint(const kw_task *task, kw_block area, uint8_t *marks) {
    size_t width = (size_t)kw_block_cols(area);
    for (int64_t row = area.first_row; row <= area.last_row; row++) {
        kw_square first = {row, area.first_col};
        uint8_t *line = marks + kw_block_index(area, first);
        if (task->map) {
            memcpy(line, task->map + kw_block_index(task->board, first), width);
        } else {
            memset(line, 0, width);
        }
    }
    for (size_t i = 0; i < task->block_count; i++) {
        kw_block block = kw_block_overlap(task->blocks[i].block, area);
        uint8_t mark = (uint8_t)task->blocks[i].mark;
        for (int64_t row = block.first_row; row <= block.last_row; row++) {
            for (int64_t col = block.first_col; col <= block.last_col; col++) {
                marks[kw_block_index(area, (kw_square){row, col})] |= mark;
            }
        }
    }
}
