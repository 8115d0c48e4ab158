#pragma once

#include "core/base/Time.h"
#include "core/base/Tr.h"

#include <QDoubleSpinBox>

namespace lockscope {

/// A spin box for a duration in seconds, with a resolution of 0.1 s.
class SecondsBox : public QDoubleSpinBox {
public:
    SecondsBox(Millis initialDuration, Millis maxDuration)
    {
        setDecimals(1);
        setRange(0.1, Seconds(maxDuration).count());
        setSuffix(Tr::tr(" s"));
        setValue(Seconds(initialDuration).count());
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    }

    Millis getDuration() const { return round<Millis>(Seconds(value())); }

private:
    using Seconds = std::chrono::duration<double>;
};

} // namespace lockscope
