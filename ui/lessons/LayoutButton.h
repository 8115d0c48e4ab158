#pragma once

#include <QLayout>

namespace lockscope {

/// A button whose content is a layout of labels, so that its text can wrap. Set the layout before showing the button.
template <class Button>
class LayoutButton : public Button {
public:
    LayoutButton() { this->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred); }

    QSize sizeHint() const override { return this->layout()->sizeHint(); }
    QSize minimumSizeHint() const override { return this->layout()->minimumSize(); }

protected:
    bool hitButton(const QPoint& position) const override { return this->rect().contains(position); }
};

} // namespace lockscope
