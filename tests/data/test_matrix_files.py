"""The files of numpy, MATLAB and LIBSVM."""

import numpy as np
import pytest
from scipy.io import savemat

import rce_sim
from tests.support.tables import MATRICES, X, Y, samples, saved_by


@pytest.mark.parametrize("form", MATRICES)
def test_matrices_give_their_samples_exactly(saved, form):
    data = rce_sim.train(saved(MATRICES[form])).data
    assert samples(data) == np.column_stack([X, Y]).tolist()


def test_matlab_has_a_sample_a_column_even_if_p_is_square(saved):
    P, T = X[:3], np.array([[0.5, 1.5, 2.5], [3, 4, 5.5], [6, 7, 8.5]])
    with pytest.warns(UserWarning, match="Read P and T, not goal"):
        data = rce_sim.train(saved(saved_by(savemat, {"P": P, "T": T, "goal": 0.1}))).data
    assert (data.measured.tolist(), data.values.tolist()) == (P.T.tolist(), T.T.tolist())


def test_matlab_names_its_classes_in_a_cell_array(saved):
    content = saved_by(savemat, {"meas": X, "species": np.array([["oak"], ["elm"]] * 2, object)})
    assert rce_sim.train(saved(content)).data.classes == ("oak", "elm")


def test_a_sparse_file_of_points_need_not_mention_every_feature(cli, saved):
    cli("train", saved(MATRICES["libsvm"]), "-o", "t.rce")
    _, out, err = cli("predict", "t.rce", saved("-1 1:3\n", "points"))
    assert (out.splitlines()[1], "1 correct" in err) == ("3,0,0,-1,identified", True)
