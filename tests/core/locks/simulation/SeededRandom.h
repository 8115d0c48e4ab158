#pragma once

#include "core/base/Time.h"

#include <QRandomGenerator>

namespace lockscope::test::simulation {

/// A deterministic random generator. Each choice consumes exactly one number, whatever its range, so a race with a
/// different result does not shift the later choices.
class SeededRandom {
public:
    explicit SeededRandom(quint32 seed)
        : m_generator(seed)
    {
    }

    int nextInt(qsizetype bound) { return int(m_generator.generate() % bound); }
    bool isOneIn(int denominator) { return nextInt(denominator) == 0; }
    Millis nextDuration(Millis maxDuration) { return Millis(nextInt(maxDuration.count() + 1)); }
    /// Returns an independent generator, seeded from this one, for another component of the simulation.
    SeededRandom createChild() { return SeededRandom(m_generator.generate()); }

    /// Returns a random element of `choices`, or a default-constructed value if `choices` is empty.
    template <class T>
    T pickElement(const QList<T>& choices)
    {
        return choices.value(nextInt(std::max<qsizetype>(choices.size(), 1)));
    }

    template <class T>
    QList<T> shuffleList(QList<T> values)
    {
        for (qsizetype i = values.size(); i > 1; --i)
            values.swapItemsAt(i - 1, nextInt(i));
        return values;
    }

private:
    QRandomGenerator m_generator;
};

} // namespace lockscope::test::simulation
