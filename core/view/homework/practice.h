#pragma once

#include "core/view/figures/figure.h"
#include "core/view/homework/homework.h"

namespace impetus::view {

/// A pupil at work on a homework, in the window or on a page.
class Practice {
public:
    explicit Practice(Homework homework = {});

    const Homework& homework() const { return m_homework; }
    /// A sentence on why it is not handed out. Empty if it is.
    std::string refusal() const;
    /// Those that can be answered: none, if the homework is in doubt.
    std::size_t taskCount() const { return m_homework.answers.size(); }

    /// Takes a typed answer, and turns to its task. False if it cannot be read: the verdict then says why.
    bool answer(std::size_t task, std::string_view typed);
    bool isRight(std::size_t task) const;
    /// A sentence. Empty until the task is answered.
    std::string verdictOn(std::size_t task) const;
    /// Whether the motion may be played.
    bool isRevealed() const { return m_shown.has_value(); }
    /// The last task that was answered, against time, with the pupil's answer marked beside the true one.
    Figure figure() const;

private:
    Homework m_homework;
    /// By task, in SI.
    std::vector<std::optional<double>> m_given;
    Words m_refusals;
    std::optional<std::size_t> m_shown;
};

} // namespace impetus::view
