#pragma once

#include "core/deployment/profiles/ProfileDraft.h"

#include <QObject>

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace lockscope {

/// Form rows that resolve an imported text: a connection selector and one field for each placeholder.
class PlaceholderForm : public QObject {
    Q_OBJECT

public:
    /// Rows are inserted into `form` starting at `firstRow`, and exist only while they need input.
    PlaceholderForm(QFormLayout* form, int firstRow);

    /// Rows that are still needed are not recreated, so that typing is not interrupted.
    void updateRows(const std::optional<ProfileDraft::ImportedText>& importedText);

signals:
    void connectionSelected(int index);
    void placeholderEdited(const QString& name, const QString& value);

private:
    void updateConnectionRow(const std::optional<ProfileDraft::ImportedText>& importedText);
    void updatePlaceholderRows(const QList<Placeholder>& placeholders, const PlaceholderValues& values);
    void insertRow(int index, const QString& label, QWidget* field);
    void removeRow(QWidget* field);

    QFormLayout* m_form;
    int m_firstRow;
    QComboBox* m_connectionComboBox = nullptr;
    QList<QLineEdit*> m_placeholderEdits;
};

} // namespace lockscope
